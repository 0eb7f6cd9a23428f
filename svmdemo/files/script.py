"""A short scikit-learn script that reproduces the model."""

import math
import textwrap
from collections.abc import Iterable

from svmdemo.files.table import number_text
from svmdemo.model.frame import Frame
from svmdemo.svm.arrays import Mask
from svmdemo.svm.kernels import Gaussian, Kernel, Polynomial, Sigmoid


def to_text(frame: Frame) -> str:
    document, names = frame.document, frame.document.names
    estimator = "SVR" if document.regression else "SVC"
    lines = [
        '"""A support vector machine from svmdemo, in scikit-learn."""',
        "",
        "import numpy as np",
    ]
    if document.settings.standardize:
        lines.append("from sklearn.preprocessing import StandardScaler")
    lines += [f"from sklearn.svm import {estimator}", ""]
    # repr keeps the user's words inside their strings, whatever they hold.
    if names.horizontal or names.vertical:
        lines.append(f"feature_names = {list(document.axis_names[: document.features])!r}")
        if document.regression:
            lines.append(f"target_name = {document.axis_names[1]!r}")
    if not document.regression and (names.positive or names.negative):
        lines.append(f"class_names = {{1: {names.positive!r}, -1: {names.negative!r}}}")
    lines += _points(frame, ~document.held_out, "")
    if document.held_out.any():
        lines += [
            "",
            "# Test points, which the model never sees.",
            *_points(frame, document.held_out, "_test"),
        ]
    if frame.outcome is None:
        reason = frame.first_hint
        return "\n".join([*lines, "", "# There is no model to fit yet.", f"print({reason!r})", ""])
    if document.settings.standardize:
        lines += ["", "scaler = StandardScaler().fit(X)", "X = scaler.transform(X)"]
        lines += ["X_test = scaler.transform(X_test)"] * bool(document.held_out.any())
    arguments = [*_kernel(document.settings.kernel), *_costs(frame)]
    arguments += [
        "tol=1e-8,  # the default, 1e-3, gets only the first few digits right",
        "max_iter=10_000_000,",
    ]
    lines += ["", f"model = {estimator}(", *(f"    {line}" for line in arguments), ").fit(X, y)"]
    return "\n".join([*lines, *_report(frame), ""])


def _points(frame: Frame, which: Mask, suffix: str) -> list[str]:
    x, y = frame.document.x[which].tolist(), frame.document.y[which].tolist()
    rows = ("[" + ",\0".join(map(number_text, row)) + "]" for row in x)
    return [_array(f"X{suffix}", rows), _array(f"y{suffix}", map(number_text, y))]


def _array(name: str, items: Iterable[str]) -> str:
    lines = textwrap.wrap(", ".join(items), 84, break_on_hyphens=False)
    body = "".join(f"    {line}\n" for line in lines).replace("\0", " ")
    return f"{name} = np.array([\n{body}], dtype=float)"


def _kernel(kernel: Kernel) -> list[str]:
    lines = [f'kernel="{kernel.name}",']
    if isinstance(kernel, Gaussian):
        lines.append(f"gamma=1 / (2 * {number_text(kernel.width)}),  # the width is sigma squared")
    elif isinstance(kernel, Polynomial):
        lines += [f"degree={kernel.degree},", "gamma=1,", f"coef0={number_text(kernel.offset)},"]
    elif isinstance(kernel, Sigmoid):
        lines[0] += "  # has local optima, so another solver may stop at another one"
        lines += [f"gamma={number_text(kernel.slope)},", f"coef0={number_text(kernel.offset)},"]
    return lines


def _costs(frame: Frame) -> list[str]:
    document, settings = frame.document, frame.document.settings
    positive, negative = (number_text(float(cost)) for cost in settings.costs)
    if settings.hard_margin and frame.outcome is not None:
        exponent = math.ceil(math.log10(float(frame.outcome.alpha.max()) or 1.0)) + 3
        lines = [f"C=1e{exponent},  # a hard margin: far above every alpha"]
    elif positive == negative or document.regression:
        lines = [f"C={positive},"]
    else:
        lines = ["C=1,", f"class_weight={{1: {positive}, -1: {negative}}},  # each class's own C"]
    if document.regression:
        lines.append(f"epsilon={number_text(float(settings.epsilon))},")
    return lines


def _report(frame: Frame) -> list[str]:
    document, tested = frame.document, bool(frame.document.held_out.any())
    lines = [f"f = model.{'predict' if document.regression else 'decision_function'}(X)", ""]
    lines.append('print("support vectors (rows of X, from 1):", np.sort(model.support_) + 1)')
    where = " (for the standardised X)" if document.settings.standardize else ""
    lines.append(f'print("b{where}:", model.intercept_[0])')
    for title, suffix in (("training", ""), ("test", "_test"))[: 1 + tested]:
        if document.regression:
            error = f"np.sqrt(np.mean((model.predict(X{suffix}) - y{suffix}) ** 2))"
            lines.append(f'print("{title} RMS error:", {error})')
        else:
            lines.append(f'print("{title} accuracy:", model.score(X{suffix}, y{suffix}))')
    return lines
