"""Keeps a started Python, and forks it for each task. It never runs a submission's code itself."""

import gc
import posix
import sys

SIGNALS = 4
LINES = 5
# As in the kernel's `prctl.h` and `seccomp.h`.
PR_SET_DUMPABLE = 4
PR_SET_SECCOMP = 22
SECCOMP_MODE_FILTER = 2
INSTRUCTION_BYTES = 8


class Filter:
    """Takes from a child what the sandbox had to allow for the fork."""

    def __init__(self, instructions: bytes) -> None:
        import ctypes

        self.instructions = ctypes.create_string_buffer(instructions)
        # A `sock_fprog`: the count is padded to the size of the pointer.
        header = (len(instructions) // INSTRUCTION_BYTES, ctypes.addressof(self.instructions))
        self.header = (ctypes.c_size_t * 2)(*header)
        self.prctl = ctypes.CDLL(None).prctl
        # No child can then reach this process's memory or descriptors through `/proc`.
        self.prctl(PR_SET_DUMPABLE, 0, None, None, None)

    def install(self) -> None:
        self.prctl(PR_SET_DUMPABLE, 1, None, None, None)
        if self.prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, self.header, None, None) != 0:
            posix._exit(1)


def say_and_wait(line: bytes) -> None:
    posix.write(LINES, line)
    if not posix.read(SIGNALS, 1):
        posix._exit(0)


def fork_for_each_task() -> None:
    """Returns in each child, which goes on as a fresh process would."""
    instructions = bytes.fromhex(posix.environ.get(b"JUDGE_FILTER", b"").decode())
    confinement = Filter(instructions) if instructions else None
    # A collection in a child then leaves alone the pages that it shares with this process.
    gc.freeze()

    while True:
        say_and_wait(b"ready\n")
        child = posix.fork()
        if child == 0:
            posix.close(SIGNALS)
            posix.close(LINES)
            if confinement:
                confinement.install()
            return
        _, status, usage = posix.wait4(child, 0)
        microseconds = (usage.ru_utime + usage.ru_stime) * 1e6
        say_and_wait(b"failed\n" if status else b"done %d %d\n" % (microseconds, usage.ru_maxrss))


def may_print_when_freed(thing: object) -> bool:
    """Of an object that has a finaliser."""
    if isinstance(thing, sys.modules["_io"]._IOBase):
        return bool(not thing.closed and thing.writable())
    # Unlike other generators, an expression has no `finally`.
    return getattr(thing, "__name__", "") != "<genexpr>"


def has_finaliser_to_run() -> bool:
    """The collector lists only what was made after the fork."""
    things = gc.get_objects()
    kinds = {kind for kind in set(map(type, things)) if hasattr(kind, "__del__")}
    return any(may_print_when_freed(thing) for thing in things if type(thing) in kinds)


def exit_if_nothing_is_pending() -> None:
    """Python's own way out takes longer than a small case. It is skipped where it could print nothing more."""
    if "threading" in sys.modules and sys.modules["threading"].active_count() > 1:
        return
    output = sys.stdout
    if "atexit" in sys.modules or output is not sys.__stdout__ or not output:
        return
    try:
        if has_finaliser_to_run():
            return
        output.flush()
    except Exception:  # noqa: BLE001 (Python's own way out deals with it)
        return
    posix._exit(0)
