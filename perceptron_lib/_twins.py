"""Numba's side of `_compiled`: the compiled dot product and vector addition."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
from llvmlite import ir
from numba.extending import intrinsic, overload, register_jitable

from . import _compiled
from ._compiled import Vector, exact_score, rounding_bound

# Sums keep their order. `_nrt` turns off reference counting, which would cost more
# for each row than scoring it does, and with it the ability to make new arrays.
_STRICT: Any = {"fastmath": False, "forceinline": True, "_nrt": False}
_SHORT_ROW = 8
_FLOATS_PER_CACHE_LINE = 8
_PREFETCH_FLOATS = 128


def _prefetch_code(typing_context: Any, array: Any, index: Any) -> Any:
    """Ask the processor to start loading ``array[index]``, without waiting for it."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, args[0]).data
        byte_pointer, int32 = ir.IntType(8).as_pointer(), ir.IntType(32)
        address = builder.bitcast(builder.gep(data, [args[1]]), byte_pointer)
        kind = ir.FunctionType(ir.VoidType(), [byte_pointer, int32, int32, int32])
        prefetch = builder.module.declare_intrinsic(
            "llvm.prefetch", [byte_pointer], kind
        )
        read, keep_close, is_data = int32(0), int32(3), int32(1)
        builder.call(prefetch, [address, read, keep_close, is_data])

    return numba.void(array, index), generate


_prefetch: Any = intrinsic(_prefetch_code)


@register_jitable(**_STRICT | {"fastmath": {"reassoc", "contract"}})
def _sums_in_any_order(x: Vector, weights: Vector) -> tuple[float, float]:
    total = size = 0.0
    for j in range(len(x)):
        product = x[j] * weights[j]
        total += product
        size += abs(product)
    return total, size


def _quick_score(
    x: Vector, weights: Vector, bias: float, upcoming: Vector
) -> tuple[float, float]:
    _prefetch(upcoming, len(upcoming) - 1)
    if len(x) < _SHORT_ROW:
        return exact_score(x, weights, bias), 0.0
    for j in range(0, min(len(upcoming), _PREFETCH_FLOATS), _FLOATS_PER_CACHE_LINE):
        _prefetch(upcoming, j)
    total, size = _sums_in_any_order(x, weights)
    return total + bias, rounding_bound(len(x), size + abs(bias))


def _use_twin(plain: Callable[..., Any], twin: Callable[..., Any]) -> None:
    overload(plain, jit_options=_STRICT, strict=False)(lambda *types: twin)


_use_twin(_compiled.exact_score, _compiled.score_loop)
_use_twin(_compiled.quick_score, _quick_score)
_use_twin(_compiled.add, _compiled.add_loop)
for _function, _makes_arrays in _compiled.COMPILABLE.items():
    register_jitable(**_STRICT | {"_nrt": _makes_arrays})(_function)

_SOURCES = b"".join(p.read_bytes() for p in sorted(Path(__file__).parent.glob("*.py")))
_VERSION = hashlib.sha256(_SOURCES).hexdigest()[:12]


def compile_function(function: Any) -> Callable[..., Any]:
    """Compile on first call, and keep the machine code on disk."""
    # Numba notices edits to the function's own file only. Its cache is filed by name,
    # so a name that depends on every source file keeps stale code from being loaded.
    copy = FunctionType(
        function.__code__, function.__globals__, closure=function.__closure__
    )
    copy.__qualname__ = f"{function.__name__}_{_VERSION}"
    options: Any = {"nogil": True, "_nrt": _compiled.COMPILABLE.get(function, True)}
    try:
        return numba.njit(copy, cache=True, **options)
    except RuntimeError:  # There is no folder that the cache may be written to.
        return numba.njit(copy, **options)
