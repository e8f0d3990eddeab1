"""The sequence that glibc's `rand` gives: each number is the sum of two earlier ones."""

from collections import deque

from mslib.arm64.registers import to_signed

_KEPT, _NEARER, _THROWN_AWAY = 31, 3, 310
_MODULUS = (1 << 31) - 1


class Chance:
    def __init__(self, seed: int = 1) -> None:
        numbers = [to_signed(seed or 1, 32)]
        while len(numbers) < _KEPT:
            numbers.append(16807 * numbers[-1] % _MODULUS)
        self._numbers = deque(numbers + numbers[:_NEARER], maxlen=_KEPT)
        for _ in range(_THROWN_AWAY):
            self.next()

    def next(self) -> int:
        number = (self._numbers[0] + self._numbers[-_NEARER]) & 0xFFFF_FFFF
        self._numbers.append(number)
        return number >> 1
