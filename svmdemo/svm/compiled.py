"""Hands the loop to numba. No other module imports it."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba import types
from numba.extending import intrinsic, overload, register_jitable

from svmdemo.svm import box, lanes, newton, rows, smo, state, verdict

# No fastmath: it would undo Kahan's summation, and the agreement with plain NumPy.
# The loop allocates nothing, so it needs no reference counts (_nrt).
OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def _reinterpret(source: Any, target: Any) -> Any:
    def typed(_context: Any, value: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return builder.bitcast(arguments[0], context.get_value_type(target))

        return target(source), emit

    return intrinsic(typed)


_bits = _reinterpret(types.float64, types.int64)
_from_bits = _reinterpret(types.int64, types.float64)

SCALAR_TWINS: dict[Callable[..., Any], Callable[..., Any]] = {
    # An unsigned index spares the check for counting from the end, which blocks vectorising.
    lanes.each: lambda start, stop: range(np.uint64(start), np.uint64(stop)),
    lanes.position: lambda k: np.int64(k),
    lanes.where: lambda condition, yes, no: yes if condition else no,
    lanes.bits: lambda value: _bits(value),
    lanes.from_bits: lambda value: _from_bits(value),
    lanes.largest: lambda value: value,
    lanes.add_up: lambda total, terms: total + terms,
}


def _register(function: Callable[..., Any]) -> None:
    if twin := SCALAR_TWINS.get(function):
        overload(function, jit_options=OPTIONS, strict=False)(lambda *_types: twin)
    else:
        # numba cannot return a tuple that holds a record, so `unpack` is pasted into its caller.
        inline = "always" if function is state.unpack else "never"
        small = function.__module__ in (lanes.__name__, box.__name__) or function is rows.slot_for
        register_jitable(**OPTIONS, inline=inline, forceinline=small)(function)


for _module in (lanes, state, rows, box, newton, verdict, smo):
    for _name, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__ and _function is not smo.advance:
            _register(_function)


def compile_loop(cache: Path) -> Callable[..., int]:
    """`smo.advance` as machine code that releases the GIL, read from `cache` if it is there."""
    matrix = types.float64[:, ::1]
    scalars = numba.from_dtype(state.SCALARS)[::1]
    arrays = (scalars, matrix, types.intp[:, ::1], matrix, matrix)
    signature = types.int64(*arrays, types.int64, types.float64)
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache)
    try:
        loop: Callable[..., int] = numba.njit(signature, cache=True, nogil=True, **OPTIONS)(
            smo.advance
        )
    finally:
        numba.config.CACHE_DIR = usual
    return loop
