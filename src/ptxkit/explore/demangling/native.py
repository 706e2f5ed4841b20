"""The demangler itself: LLVM's if pycxxfilt is installed, and else that of the C++ runtime.

pycxxfilt has no wheel for some platforms, so a plain install cannot count on it. The child process
runs this file alone, so it imports nothing of ptxkit.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache

_RUNTIMES = ("libstdc++.so.6", "libc++abi.so.1", "libcxxrt.so.1", "libc++abi.dylib")


def demangle_natively(name: str) -> str | None:
    """None if the name is not valid, or there is no demangler. It has no limit on time or size."""
    try:
        return _demangler()(name)
    except ValueError:
        return None


@cache
def _demangler() -> Callable[[str], str | None]:
    with suppress(ImportError):
        import pycxxfilt

        return pycxxfilt.demangle
    with suppress(ImportError):
        for runtime in _RUNTIMES:
            with suppress(OSError, AttributeError):
                return _from_runtime(runtime)
    return lambda name: None


def _from_runtime(runtime: str) -> Callable[[str], str | None]:
    from ctypes import CDLL, c_char_p, c_void_p, string_at

    cxa_demangle, free = CDLL(runtime)["__cxa_demangle"], CDLL(None).free
    cxa_demangle.argtypes, cxa_demangle.restype = [c_char_p, *[c_void_p] * 3], c_void_p
    free.argtypes, free.restype = [c_void_p], None

    def demangle(name: str) -> str | None:
        if not (address := cxa_demangle(name.encode(), None, None, None)):
            return None
        plain = string_at(address).decode(errors="replace")
        free(address)
        return re.sub(r"(?<=>) (?=>)", "", plain)  # as LLVM closes templates

    return demangle
