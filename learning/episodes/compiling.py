"""Compiles kernels, and keeps them in the user's cache folder."""

import hashlib
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import UserProvidedCacheLocator
from numba.extending import register_jitable
from platformdirs import user_cache_path

from physics.lanes import LAWS

ROOT = Path(__file__).parents[2]
KERNEL_SOURCES = ("physics", "learning/controller", "learning/episodes")
# Kernels allocate nothing, so they need no reference counts; and they divide as floats do, without raising.
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@cache
def sources_hash() -> str:
    paths = sorted(path for folder in KERNEL_SOURCES for path in (ROOT / folder).rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:16]


class SourcesLocator(UserProvidedCacheLocator):
    """numba's own locators notice a change to a kernel's file, but not to the laws that it inlines."""

    def get_cache_path(self) -> str:
        return os.fspath(user_cache_path("skidpad", appauthor=False) / "kernels" / sources_hash())

    def get_source_stamp(self) -> str:
        return sources_hash()

    @classmethod
    def from_function(cls, function: Any, file: str) -> SourcesLocator:
        return cls(function, file)


def kernel[F: Callable[..., Any]](*argument_types: Any) -> Callable[[F], F]:
    """Compile a function now, for these types alone. It runs without the GIL, and may call any law so far defined."""

    def compile_now(function: F) -> F:
        while LAWS:
            register_jitable(forceinline=True, **OPTIONS)(LAWS.pop())
        others = numba.config.CACHE_LOCATOR_CLASSES
        numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.{SourcesLocator.__name__}"
        compiled: F = numba.njit([argument_types], cache=True, nogil=True, **OPTIONS)(function)
        numba.config.CACHE_LOCATOR_CLASSES = others
        return compiled

    return compile_now
