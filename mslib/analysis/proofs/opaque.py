"""The mark of something that stands for many values at once."""

from typing import NoReturn


class Opaque:
    """Python cannot branch on one, print one or look one up: each raises TypeError.

    So code that gets through with these has done the same for every value that they stand for.
    """

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("this needs the value of an unknown")

    __bool__ = __str__ = __repr__ = __format__ = __hash__ = __eq__ = __ne__ = _refuse
