"""Ties each name in `asm/c_library.py` to the Python that does its work."""

from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from mslib.machine.request import Request

if TYPE_CHECKING:
    from mslib.machine.libc.library import Library

Work = TypeVar("Work", bound=Callable[..., Any])
T = TypeVar("T")

WORK: dict[str, Callable[..., Any]] = {}
"""Each is given the `Request` and then the arguments. It may raise `Failure` to set errno."""


class Callback(NamedTuple):
    """What a function yields to call the program. It is sent the `int` that comes back."""

    address: int
    arguments: tuple[int, ...] = ()
    answers: bool = True


CallsBack = Generator[Callback, int, T]


def offers(*names: str) -> Callable[[Work], Work]:
    def register(work: Work) -> Work:
        WORK.update(dict.fromkeys(names, work))
        return work

    return register


def library_of(call: Request) -> "Library":
    assert call.process.library is not None
    return call.process.library
