"""Keeping the process's memory level."""

import ctypes
import platform

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Make all threads use one heap. Call it before any starts.

    glibc would give each thread a heap of its own, and none returns the memory that drawing took.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
