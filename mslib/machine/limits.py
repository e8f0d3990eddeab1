"""How much one run may use. docs/machine.md lists the same figures."""

MEMORY = 256 << 20
"""Bytes in all the buffers of a run."""
BUFFERS = 32
DEFAULT_STACK = 256 << 10
PROCESS_STACK = 8 << 20
STACK = 16 << 20
OUTPUT = 64 << 20
"""Bytes of standard output and standard error that a trace keeps."""
HEAP = 256 << 20
"""Bytes for `malloc` and `mmap`, with the gaps between blocks. `brk` has as many again."""
HEAP_BLOCKS = 1_000_000
ARGUMENT_BYTES = 1 << 20
FILES = 1000
FILE_BYTES = 64 << 20
"""Bytes in all the files in memory, or written to real ones."""
OPEN_FILES = 256
FIELD = 100_000
"""The width or the precision of one field of `printf`."""

DEFAULT_RECORDED_STEPS = 2_000_000
RECORDED_STEPS = 10_000_000
DEFAULT_STEPS = 200_000_000
STEPS_A_BYTE_READ = 1000
"""What input adds to the default limit, since the length of a pipe is not known beforehand."""
STEPS = 100_000_000_000
DEFAULT_RECORDED_CALLS = 100_000
DEFAULT_CALLS = 5_000_000
"""Calls to the C library or to Linux. Each takes as long as thousands of instructions."""
CALLS_A_BYTE_READ = 10
BYTES_A_CALL = 16 << 10
"""A call that moves more than this counts as several."""
RECORDED_BYTES = 256 << 20
"""Bytes that the calls of a recording may read and write, as it keeps them all."""
ENDLESS_RECORDING = 20_000
"""Steps kept of a recording that is known not to finish within the default limit."""
REPLAYED_STEPS = 50_000
STRAYS = 10_000
"""Accesses outside any buffer after which a run is stopped."""
EMPTY_READS = 1000
"""Reads in a row that may find the input ended."""
IDLE_CALLS = 3000
"""System calls in a row that may move no bytes. Empty reads, the likelier cause, are met first."""


def check_steps(max_steps: int | None, recorded: bool) -> None:
    most = RECORDED_STEPS if recorded else STEPS
    if max_steps is not None and not (isinstance(max_steps, int) and 1 <= max_steps <= most):
        advice = " A longer run needs record=False." if recorded else ""
        raise ValueError(f"max_steps must be a whole number from 1 to {most:,}.{advice}")
