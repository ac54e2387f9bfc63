"""What kernels on several threads need in order to share a queue."""

from typing import Any

from numba import types
from numba.extending import intrinsic


def first_word(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return context.make_array(signature.args[0])(context, builder, args[0]).data


@intrinsic
def take_ticket(_typing: Any, counter: Any) -> Any:
    """Add one to the first element of an int64 array, and return what it was."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        one = context.get_constant(types.int64, 1)
        return builder.atomic_rmw("add", first_word(context, builder, signature, args), one, "monotonic")

    return types.int64(counter), emit


@intrinsic
def peek(_typing: Any, flag: Any) -> Any:
    """The first element of an int64 array, read afresh, since another thread may set it."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load_atomic(first_word(context, builder, signature, args), "monotonic", 8)

    return types.int64(flag), emit
