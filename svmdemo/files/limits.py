"""How much a file may hold. Readers check as they go, so that a refusal is quick."""

from svmdemo.language import _
from svmdemo.svm.checks import MAX_POINTS

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_COLUMNS = 2_000
MAX_CELLS = MAX_BYTES // 2  # as many as the largest text file can hold
MAX_HEADING = 200  # rows of titles and names above the points


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(_("The data is larger than the limit of {n} MB.").format(n=MAX_MEGABYTES))


def check_unpacked_size(size: int) -> None:
    if size > MAX_BYTES:
        message = _("Once unpacked, the file is larger than the limit of {n} MB.")
        raise ValueError(message.format(n=MAX_MEGABYTES))


def check_rows(count: int) -> None:
    if count > MAX_POINTS:
        message = _("There are more points than the limit of {limit:,}.")
        raise ValueError(message.format(limit=MAX_POINTS))


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        message = _("There are more columns than the limit of {limit:,}.")
        raise ValueError(message.format(limit=MAX_COLUMNS))
