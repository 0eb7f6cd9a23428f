"""Version 1 of the `.svmdemo` format, field by field.

Files in students' hands depend on these names. They stay as they are when Document changes, and
any change here needs a new version number.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Number = Annotated[float, Meta(ge=-1e120, le=1e120)]  # views reach beyond the points' 1e100
Position = tuple[Number, Number]
Row = Annotated[list[float], Meta(min_length=2, max_length=3)]  # the features, then y


class Header(Struct):
    """What every version begins with."""

    format: Literal["svmdemo"]
    version: Annotated[int, Meta(ge=1)]


class Strict(Struct, forbid_unknown_fields=True):
    pass


class Linear(Strict, tag_field="name", tag="linear"):
    pass


class Polynomial(Strict, tag_field="name", tag="poly"):
    degree: int
    offset: float


class Gaussian(Strict, tag_field="name", tag="rbf"):
    width: float


class Sigmoid(Strict, tag_field="name", tag="sigmoid"):
    slope: float
    offset: float


Kernel = Linear | Polynomial | Gaussian | Sigmoid


class Settings(Strict):
    kernel: Kernel
    C: float
    C_negative: float | None
    hard_margin: bool
    epsilon: float
    standardize: bool


class Names(Strict):
    horizontal: str
    vertical: str
    positive: str
    negative: str


class Box(Strict):
    left: Number
    right: Number
    bottom: Number
    top: Number


class Recipe(Strict):
    shape: str
    size: Annotated[int, Meta(ge=0)]
    noise: Annotated[float, Meta(ge=0)]
    seed: Annotated[int, Meta(ge=0, lt=2**32)]


class Picture(Strict):
    task: Literal["classification", "regression"]
    features: Literal[1, 2]
    settings: Settings
    other_kernels: Annotated[list[Kernel], Meta(max_length=4)]
    names: Names
    home: Box
    view: Box
    overlays: list[str]
    hidden: bool
    own_line: tuple[Position, Position] | None
    probe: list[Annotated[float, Meta(ge=-1e100, le=1e100)]] | None
    preset: str
    recipe: Recipe | None
    test_points: list[Annotated[int, Meta(ge=1)]]  # numbered from 1, as on screen
    points: list[Row]


class File(Picture):
    format: Literal["svmdemo"]
    version: Literal[1]
    pins: Annotated[list[Picture], Meta(max_length=3)]
