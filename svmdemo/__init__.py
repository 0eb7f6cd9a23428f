"""Support vector machines, solved to the textbook's last digit."""

from svmdemo.svm.fit import fit_classifier, fit_regressor
from svmdemo.svm.kernels import Gaussian, Linear, Polynomial, Sigmoid

__all__ = ["Gaussian", "Linear", "Polynomial", "Sigmoid", "fit_classifier", "fit_regressor"]
