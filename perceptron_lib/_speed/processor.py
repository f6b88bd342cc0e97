"""Three instructions that Numba has no words for, written in its compiler's own."""

from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils

LANES = 8
intrinsic: Any = numba.extending.intrinsic  # It takes each first argument for itself.


def _call(builder: Any, name: str, result: Any, *arguments: Any, **flags: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, kind, name)
    return builder.call(function, arguments, **flags)


@intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start loading ``array[index]``, without waiting. Any index is harmless."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        data = context.make_array(array)(context, builder, args[0]).data
        address = builder.bitcast(builder.gep(data, [args[1]]), cgutils.voidptr_t)
        read, keep_close, is_data = map(cgutils.int32_t, (0, 3, 1))
        name = f"llvm.prefetch.{address.type.intrinsic_name}"
        _call(builder, name, ir.VoidType(), address, read, keep_close, is_data)

    return numba.void(array, numba.intp), generate


@intrinsic
def borrowed(_: Any, array: Any) -> Any:
    """Return the array without its reference count, which each row would update."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        parts = context.make_array(array)(context, builder, args[0])
        parts.meminfo = parts.meminfo.type(None)
        return parts._getvalue()

    return array(array), generate


@intrinsic
def quick_sums(_: Any, x: Any, weights: Any) -> Any:
    """Sum the products, and their sizes, in any order. There must be LANES or more."""
    assert x.layout == weights.layout == "C"

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first, second = (
            context.make_array(kind)(context, builder, array)
            for kind, array in zip(signature.args, args, strict=True)
        )
        number, index = ir.DoubleType(), first.nitems.type
        numbers = ir.VectorType(number, LANES)
        sums = [cgutils.alloca_once_value(builder, numbers(None)) for _ in range(2)]

        def products(start: Any) -> Any:
            places = (builder.gep(array.data, [start]) for array in (first, second))
            places = (builder.bitcast(at, numbers.as_pointer()) for at in places)
            return builder.fmul(*(builder.load(at, align=8) for at in places))

        def add(terms: Any) -> None:
            sizes = _call(builder, "llvm.fabs.v8f64", numbers, terms)
            for total, more in zip(sums, (terms, sizes), strict=True):
                builder.store(builder.fadd(builder.load(total), more), total)

        # The last group may overlap the one before it, so its first lanes are zeroed.
        last, byte = builder.sub(first.nitems, index(LANES)), ir.IntType(LANES)
        overlap = builder.and_(builder.neg(first.nitems), index(LANES - 1))
        bits = builder.shl(byte(-1), builder.trunc(overlap, byte))
        fresh = builder.bitcast(bits, ir.VectorType(ir.IntType(1), LANES))
        add(builder.select(fresh, products(last), numbers(None)))
        with cgutils.for_range_slice(builder, index(0), last, index(LANES)) as (j, _):
            add(products(j))
        name, start = "llvm.vector.reduce.fadd.v8f64", number(-0.0)
        totals = [
            _call(
                builder, name, number, start, builder.load(lanes), fastmath=["reassoc"]
            )
            for lanes in sums
        ]
        return context.make_tuple(builder, signature.return_type, totals)

    return numba.types.UniTuple(numba.float64, 2)(x, weights), generate
