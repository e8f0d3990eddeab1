"""Which bits of each register and each byte of memory hold nothing that the program put there."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from mslib.machine.memory import PAGE, STACK_TOP, Region, by_page


class Origin(NamedTuple):
    """Where an unset value came from, and the instruction that first relied on it."""

    cause: Literal["register", "upper-half", "stack", "heap", "call", "overwritten", "result"]
    name: str = ""
    call: int | None = None
    """The address of the call that spoilt the register, or made the heap block."""
    used: tuple[int, int] | None = None
    """The address and step of its first use. Saving and restoring it is no use."""


class Unset(NamedTuple):
    mask: int
    origin: Origin


class _Page(NamedTuple):
    """The unset bits of each byte, and their origins. One origin may stand for the whole page."""

    masks: bytearray
    origins: list[Origin] | Origin


NEW_STACK = Origin("stack")
_ALL_SET, _ALL_UNSET = bytearray(PAGE), bytearray(b"\xff" * PAGE)
"""Shared by many pages, and so never changed."""
_SET_PAGE, _STACK_PAGE = _Page(_ALL_SET, NEW_STACK), _Page(_ALL_UNSET, NEW_STACK)

_Piece = tuple[bytearray, list[Origin] | Origin]


def _cut(piece: _Piece, start: int, stop: int) -> _Piece:
    masks, origins = piece
    return masks[start:stop], origins[start:stop] if isinstance(origins, list) else origins


class ShadowMemory:
    """Stack bytes are unset until they are written. Other bytes are set until they are spoilt."""

    def __init__(self, stack: Region) -> None:
        self._stack = range(stack.address, STACK_TOP)
        self._stack_pages = range(stack.address // PAGE, STACK_TOP // PAGE)
        self._pages: dict[int, _Page] = {}

    def _page(self, number: int) -> _Page:
        return self._pages.get(number) or (
            _STACK_PAGE if number in self._stack_pages else _SET_PAGE
        )

    def _pieces(self, address: int, size: int) -> Iterator[_Piece]:
        for number, start, stop, _ in by_page(address, size):
            yield _cut(self._page(number), start, stop)

    def load(self, address: int, size: int) -> Unset | None:
        """For a value small enough for a register."""
        number, start = divmod(address, PAGE)
        if start + size <= PAGE:
            if number not in self._pages and number not in self._stack_pages:
                return None
            mask = int.from_bytes(self._page(number).masks[start : start + size], "little")
        else:
            mask = int.from_bytes(b"".join(m for m, _ in self._pieces(address, size)), "little")
        return Unset(mask, next(self._unset_in(address, size))[1]) if mask else None

    def first(self, address: int, size: int) -> tuple[int, Origin] | None:
        return next(self._unset_in(address, size), None)

    def origins(self, address: int, size: int) -> list[Origin]:
        return list(dict.fromkeys(origin for _, origin in self._unset_in(address, size)))

    def _unset_in(self, address: int, size: int) -> Iterator[tuple[int, Origin]]:
        """The offset and the origin of each unset byte in a span."""
        for number, start, stop, done in by_page(address, size):
            masks, origins = self._page(number)
            if masks is not _ALL_SET and masks.count(0, start, stop) < stop - start:
                for at in range(start, stop):
                    if masks[at]:
                        yield (
                            done + at - start,
                            origins[at] if isinstance(origins, list) else origins,
                        )

    def store(self, address: int, size: int, value: Unset | None) -> None:
        if value:
            masks = (value.mask & ((1 << 8 * size) - 1)).to_bytes(size, "little")
            self._put(address, (bytearray(masks), value.origin))
        else:
            self.fill(address, size, None)

    def fill(self, address: int, size: int, origin: Origin | None) -> None:
        """Make a span wholly unset, or with no origin wholly set."""
        number, start = divmod(address, PAGE)
        if origin is None and start + size < PAGE:
            if self._page(number).masks is not _ALL_SET:
                self._own(number).masks[start : start + size] = bytes(size)
            return
        for number, start, stop, _ in by_page(address, size):
            if stop - start == PAGE:
                self._pages[number] = _Page(_ALL_UNSET, origin) if origin else _SET_PAGE
            elif origin:
                self._change(number, start, (_ALL_UNSET[start:stop], origin))
            elif self._page(number).masks is not _ALL_SET:
                self._own(number).masks[start:stop] = _ALL_SET[start:stop]

    def copy(self, copies: Iterable[tuple[int, int, int]]) -> None:
        """Make several moves at one moment: each where to, where from, and how many bytes."""
        for to, pieces in [(to, list(self._pieces(at, size))) for to, at, size in copies]:
            for piece in pieces:
                self._put(to, piece)
                to += len(piece[0])

    def release(self, old_sp: int, new_sp: int) -> None:
        """What was popped is gone, even though its bytes linger."""
        if old_sp in self._stack and new_sp <= STACK_TOP:
            self.fill(old_sp, new_sp - old_sp, NEW_STACK)

    def _put(self, address: int, piece: _Piece) -> None:
        masks = piece[0]
        if masks.count(0) == len(masks):
            self.fill(address, len(masks), None)
            return
        for number, start, stop, done in by_page(address, len(masks)):
            self._change(number, start, _cut(piece, done, done + stop - start))

    def _change(self, number: int, start: int, piece: _Piece) -> None:
        (masks, origins), page = piece, self._own(number)
        span = slice(start, start + len(masks))
        page.masks[span] = masks
        if isinstance(origins, list) or origins != page.origins:
            each = page.origins if isinstance(page.origins, list) else [page.origins] * PAGE
            each[span] = origins if isinstance(origins, list) else [origins] * len(masks)
            self._pages[number] = _Page(page.masks, each)

    def _own(self, number: int) -> _Page:
        """A page whose masks may be changed."""
        page = self._page(number)
        if page.masks is _ALL_SET or page.masks is _ALL_UNSET:
            page = self._pages[number] = _Page(bytearray(page.masks), page.origins)
        return page
