"""The points in feature space, with the separating plane."""

from svmdemo.ui.views.lift.view import View

__all__ = ["View"]
