"""Settings by their public names, as the command line, the presets and the lessons spell them."""

import math
from collections.abc import Mapping
from typing import Any

from svmdemo.language import _
from svmdemo.model import edits
from svmdemo.model.document import Document
from svmdemo.svm.checks import as_costs, as_epsilon
from svmdemo.svm.kernels import KERNELS

KERNEL_OPTIONS = ("width", "degree", "offset", "slope")
OPTIONS = ("kernel", *KERNEL_OPTIONS, "C", "epsilon", "standardize")


def apply_options(document: Document, options: Mapping[str, Any]) -> Document:
    """Apply those of OPTIONS that are present and not None."""
    given = {name: options[name] for name in OPTIONS if options.get(name) is not None}
    if "standardize" in given:
        document = edits.standardize(document, bool(given["standardize"]))
    if "kernel" in given:
        if given["kernel"] not in tuple(KERNELS):
            message = _("There is no kernel called {name}: choose from {choices}.")
            raise ValueError(message.format(name=given["kernel"], choices=", ".join(KERNELS)))
        document = edits.choose_kernel(document, given["kernel"])
    for name in KERNEL_OPTIONS:
        if name in given:
            kernel = document.settings.kernel
            if not hasattr(kernel, name):
                owners = " / ".join(key for key, kind in KERNELS.items() if hasattr(kind, name))
                message = _("The {kernel} kernel has no {name}: that needs the kernel {owners}.")
                raise ValueError(message.format(kernel=kernel.name, name=name, owners=owners))
            document = edits.change_kernel(document, **{name: given[name]})
    if "C" in given:
        document = _with_costs(document, given["C"])
    if "epsilon" in given:
        if not document.regression:
            raise ValueError(_("ε belongs to function fitting, and this is a classification."))
        document = edits.change_settings(document, epsilon=as_epsilon(given["epsilon"]))
    return document


def _with_costs(document: Document, value: Any) -> Document:
    is_pair = isinstance(value, str) and "," in value
    positive, negative = as_costs(value.split(",") if is_pair else value)
    if math.isinf(positive) and math.isinf(negative):
        return edits.change_settings(document, hard_margin=True)
    if math.isinf(positive) or math.isinf(negative):
        raise ValueError(_("A hard margin holds for both classes: for one, use a large C, as 1e6."))
    if positive != negative and document.regression:
        raise ValueError(_("Function fitting has no classes, so it takes one C."))
    own = None if positive == negative else negative
    return edits.change_settings(document, C=positive, C_negative=own, hard_margin=False)
