"""Hands the loop to numba. No other module imports it."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload, register_jitable

from svmdemo.svm import (
    box,
    cholesky,
    lanes,
    newton,
    outputs,
    rows,
    shrinking,
    smo,
    start,
    state,
    verdict,
)

# No fastmath: it would undo Kahan's summation, and the agreement with plain NumPy.
# The loop allocates nothing, so it needs no reference counts (_nrt).
OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def _reinterpret(source: Any, target: Any) -> Any:
    def typed(_context: Any, value: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return builder.bitcast(arguments[0], context.get_value_type(target))

        return target(source), emit

    return intrinsic(typed)


def _typed_dot(_context: Any, a: Any, b: Any, start: Any, stop: Any) -> Any:
    """Spelt out in vector instructions, since the compiler may not regroup a sum by itself."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        eight = ir.VectorType(ir.DoubleType(), 8)
        sums = cgutils.alloca_once_value(builder, ir.Constant(eight, [-0.0] * 8))
        arrays = [context.make_array(a)(context, builder, value) for value in arguments[:2]]
        stride = context.get_constant(types.intp, 8)
        last = builder.sub(builder.add(*arguments[2:]), stride)
        with cgutils.for_range_slice(builder, *arguments[2:], stride) as (forwards, _turn):
            k = builder.sub(last, forwards)
            places = [builder.bitcast(builder.gep(v.data, [k]), eight.as_pointer()) for v in arrays]
            product = builder.fmul(*(builder.load(place, align=8) for place in places))
            builder.store(builder.fadd(builder.load(sums), product), sums)
        parts = [builder.extract_element(builder.load(sums), ir.IntType(32)(i)) for i in range(8)]
        return lanes.add_in_pairs(parts, builder.fadd)

    return types.float64(a, b, types.intp, types.intp), emit


_dot = intrinsic(_typed_dot)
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
    lanes.add_count: lambda count, condition: count + condition,
    lanes.dot: lambda a, b, start, stop: _dot(a, b, start, stop),
}


def _register(function: Callable[..., Any]) -> None:
    if twin := SCALAR_TWINS.get(function):
        overload(function, jit_options=OPTIONS, strict=False)(lambda *_types: twin)
    else:
        # numba cannot return a tuple that holds a record, so `unpack` is pasted into its caller.
        inline = "always" if function is state.unpack else "never"
        register_jitable(**OPTIONS, inline=inline)(function)


for _module in (lanes, state, rows, box, cholesky, newton, outputs, shrinking, verdict, start, smo):
    for _name, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__ and _function is not smo.advance:
            _register(_function)


def compile_loop(cache: Path) -> Callable[..., int]:
    """`smo.advance` as machine code that releases the GIL, read from `cache` if it is there."""
    vector, matrix = types.float64[::1], types.float64[:, ::1]
    scalars = numba.from_dtype(state.SCALARS)[::1]
    arrays = (scalars, matrix, types.intp[:, ::1], vector, vector)
    signature = types.int64(*arrays, types.int64, types.float64)
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache)
    try:
        loop: Callable[..., int] = numba.njit(signature, cache=True, nogil=True, **OPTIONS)(
            smo.advance
        )
    finally:
        numba.config.CACHE_DIR = usual
    return loop
