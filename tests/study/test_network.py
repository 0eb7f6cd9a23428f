import numpy as np
import pytest
from pytest import approx
from sklearn.svm import SVC

from svmdemo import Gaussian
from svmdemo.study.machine import train
from svmdemo.study.network import activity, as_addends
from svmdemo.study.settings import Settings


def test_the_strongest_nodes_of_a_standardised_machine_match_libsvm():
    x = np.random.default_rng(3).normal((50, -3), (10, 0.5), (80, 2))
    y = np.where((x[:, 0] - 50) * (x[:, 1] + 3) > 0, 1.0, -1.0)
    scaled, at = ((p - x.mean(axis=0)) / x.std(axis=0) for p in (x, np.array([55, -2.8])))
    peer = SVC(C=5, gamma=1.0, tol=1e-9).fit(scaled, y)
    shares = np.zeros(len(y))
    bumps = np.exp(-((peer.support_vectors_ - at) ** 2).sum(axis=1))
    shares[peer.support_] = peer.dual_coef_[0] * bumps
    strongest = np.sort(np.argsort(-np.abs(shares))[:5])

    flow = activity(train(x, y, Settings(Gaussian(0.5), 5, standardize=True)), (55, -2.8), 6)
    assert flow.nodes.tolist() == strongest.tolist()
    assert flow.shares == approx(shares[strongest], abs=1e-3)
    assert flow.rest == approx(shares.sum() - shares[strongest].sum(), abs=1e-3)
    assert flow.b == approx(peer.intercept_[0], abs=1e-4)


@pytest.mark.parametrize(
    ("terms", "texts"),
    [
        ([160, -2509.8333, 9], ["+160.0", "−2509.8", "+9.0"]),
        ([0.5, -0.01234], ["+0.5000", "−0.0123"]),
        ([2e9, -1], ["+2e9", "−1"]),
        ([0.0], ["0"]),
    ],
)
def test_addends_share_their_last_place(terms, texts):
    assert as_addends(terms) == texts
