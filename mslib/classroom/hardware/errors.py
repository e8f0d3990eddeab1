"""The one error of this package."""

from mslib.base import MslibError


class HardwareError(MslibError, ValueError):
    """A folder cannot be exported, built or run. The message says why."""
