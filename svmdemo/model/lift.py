"""What the 3-D view says: which space it shows, and the kernel trick for two points."""

from typing import NamedTuple

from svmdemo.language import _
from svmdemo.model.outcome import Outcome
from svmdemo.study.feature_map import SUPERSCRIPTS, feature_map
from svmdemo.study.lift import Kind
from svmdemo.study.words import number
from svmdemo.svm.arrays import Matrix
from svmdemo.svm.kernels import Gaussian, Kernel, Polynomial

MOST_WRITTEN = 6  # coordinates of φ


class Trick(NamedTuple):
    """K(x, z) and φ(x)·φ(z), each worked out in its own way."""

    x: Matrix  # a row for each of the two points, as the kernel sees them
    kernel: float
    names: list[str]  # of φ's coordinates; empty if it cannot be written out
    features: list[tuple[float, float]]  # each coordinate, for both points

    @property
    def inner_product(self) -> float:
        return sum(first * second for first, second in self.features)


def trick_for(outcome: Outcome, first: int, second: int) -> Trick:
    document = outcome.document
    kernel, x = document.settings.kernel, outcome.machine.scaler(document.x[[first, second]])
    terms = feature_map(kernel, document.features) or []
    features = [(float(a), float(b)) for a, b in (term(x) for term in terms)]
    return Trick(x, float(kernel(x[:1], x[1:])[0, 0]), [term.name for term in terms], features)


def kernel_formula(kernel: Kernel) -> str:
    if not isinstance(kernel, Polynomial):
        return kernel.formula
    offset = f" {'−' if kernel.offset < 0 else '+'} {number(abs(kernel.offset))}"
    return f"(x·z{offset if kernel.offset else ''}){str(kernel.degree).translate(SUPERSCRIPTS)}"


def describe_map(outcome: Outcome) -> str:
    kernel = outcome.document.settings.kernel
    terms = feature_map(kernel, outcome.document.features)
    if isinstance(kernel, Gaussian):
        return _("φ(x) has infinitely many coordinates; K does without them.")
    if terms is None:
        return _("No real φ has φ(x)·φ(z) = K(x, z) for this kernel.")
    names = [term.name for term in terms[:MOST_WRITTEN]] + ["…"] * (len(terms) > MOST_WRITTEN)
    return f"φ(x) = ({', '.join(names)})"


def heading(kind: Kind) -> str:
    return {
        Kind.EXACT: _("Feature space, exactly"),
        Kind.POWERS: _("The powers of x"),
        Kind.LINEAR: _("A linear kernel bends nothing"),
        Kind.PROJECTION: _("A projection of feature space"),
        Kind.NO_SPACE: _("This kernel has no true feature space"),
    }[kind]


def explanation(kind: Kind, outcome: Outcome) -> str:
    document = outcome.document
    if outcome.solution.is_flat:
        parts = [_("Here w = 0, so f is the same everywhere and φ(x) makes no difference to it.")]
    elif document.regression:
        parts = [_fitting(kind)]
    else:
        parts = [_separating(kind, outcome)]
    if document.settings.standardize and kind in (Kind.EXACT, Kind.POWERS):
        parts.append(_("x is standardised first."))
    if not outcome.solution.converged:
        parts.append(_("The solver has not finished."))
    return " ".join(parts)


def _separating(kind: Kind, outcome: Outcome) -> str:
    document = outcome.document
    terms = feature_map(document.settings.kernel, document.features)
    match kind:
        case Kind.EXACT if terms and len(terms) > 3:
            return _(
                "Each x is lifted to φ(x), less its constant coordinate. There, the SVM is a plane."
            )
        case Kind.EXACT if document.on_number_line:
            return _("φ bends the line of points, so that one plane can cut it.")
        case Kind.EXACT:
            return _("With each x lifted to φ(x), the curved boundary is a plane.")
        case Kind.POWERS:
            return _("With a negative offset there is no real φ, but f is still a plane here.")
        case Kind.LINEAR:
            return _(
                "Feature space is the canvas itself, so it only tilts. The height is the distance "
                "along w from the boundary."
            )
        case Kind.NO_SPACE:
            return _(
                "With no φ there is no w to measure along, so the height is f(x) itself. The plane "
                "still separates exactly what the SVM does."
            )
    if terms:
        return _(
            "Of its {count} dimensions, the height shows the one along w; the floor keeps x. The "
            "plane separates exactly what the SVM does."
        ).format(count=len(terms))
    return _(
        "Of its infinitely many dimensions, the height shows the one along w; the floor keeps x. "
        "The plane separates exactly what the SVM does."
    )


def _fitting(kind: Kind) -> str:
    match kind:
        case Kind.EXACT:
            return _(
                "The target t stands over φ(x). There the fit is a plane, and its tube a slab."
            )
        case Kind.POWERS:
            return _("With a negative offset there is no real φ, but f is still a plane here.")
        case Kind.NO_SPACE:
            return _(
                "With no φ there is no w to measure along, so the floor has x and f(x). Over it "
                "the fit is a plane, and its tube a slab."
            )
    return _(
        "The floor has x and the one direction that matters, along w. Over it the fit is a "
        "plane, and its tube a slab."
    )
