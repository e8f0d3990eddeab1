"""What each operation of p-code computes, as a term of Z3's."""

import operator
from collections.abc import Callable, Sequence
from functools import reduce

import z3

from mslib.analysis.proofs.unknowns import Term, count_ones, joined, lanes_of, resized, table


def _shift(operation: Callable[[Term, Term], Term]) -> Callable[[Term, Term], Term]:
    def shift(value: Term, distance: Term) -> Term:
        bits = max(value.size(), distance.size())
        extend = z3.SignExt if operation is operator.rshift else z3.ZeroExt
        wide = extend(bits - value.size(), value) if bits > value.size() else value
        return operation(wide, resized(distance, bits))

    return shift


def _leading_zeros(value: Term) -> Term:
    count = z3.BitVecVal(value.size(), 8, value.ctx)
    for place, bit in enumerate(lanes_of(value, 1), 1):
        count = z3.If(bit == 1, z3.BitVecVal(value.size() - place, 8, value.ctx), count)
    return count


# The result is then cut or padded with zeros to fit. Z3's own `<`, `/` and `>>` are signed.
VALUES: dict[str, Callable[..., Term]] = {
    "COPY": lambda a: a,
    "INT_ZEXT": lambda a: a,
    "INT_SEXT": lambda a: z3.SignExt(128, a),
    "SUBPIECE": lambda a, skip: z3.Extract(a.size() - 1, 8 * skip.as_long(), a),
    "INT_ADD": operator.add,
    "INT_SUB": operator.sub,
    "INT_DIV": z3.UDiv,
    "INT_SDIV": operator.truediv,
    "INT_2COMP": operator.neg,
    "INT_NEGATE": operator.invert,
    "INT_AND": operator.and_,
    "INT_OR": operator.or_,
    "INT_XOR": operator.xor,
    "INT_LEFT": _shift(operator.lshift),
    "INT_RIGHT": _shift(z3.LShR),
    "INT_SRIGHT": _shift(operator.rshift),
    "BOOL_AND": operator.and_,
    "BOOL_OR": operator.or_,
    "BOOL_XOR": operator.xor,
    "BOOL_NEGATE": lambda a: a ^ 1,
    "POPCOUNT": count_ones,
    "LZCOUNT": _leading_zeros,
}
TESTS: dict[str, Callable[[Term, Term], Term]] = {
    "INT_EQUAL": operator.eq,
    "INT_NOTEQUAL": operator.ne,
    "INT_LESS": z3.ULT,
    "INT_LESSEQUAL": z3.ULE,
    "INT_SLESS": operator.lt,
    "INT_SLESSEQUAL": operator.le,
    "INT_CARRY": lambda a, b: z3.ULT(a + b, a),
    "INT_SCARRY": lambda a, b: (a + b < a) != (b < 0),
    "INT_SBORROW": lambda a, b: (a - b < 0) != (a < b),
}


def _least(a: Term, b: Term) -> Term:
    return z3.If(z3.ULT(a, b), a, b)


def _greatest(a: Term, b: Term) -> Term:
    return z3.If(z3.ULT(a, b), b, a)


def _by_lane(operation: Callable[[Term, Term], Term]) -> Callable[..., Term]:
    def whole(a: Term, b: Term, size: Term) -> Term:
        bits = 8 * size.as_long()
        return joined(list(map(operation, lanes_of(a, bits), lanes_of(b, bits))))

    return whole


def _across(operation: Callable[[Term, Term], Term], widen: int = 1) -> Callable[..., Term]:
    def whole(vector: Term, size: Term) -> Term:
        bits = 8 * size.as_long()
        return reduce(operation, (resized(lane, widen * bits) for lane in lanes_of(vector, bits)))

    return whole


def _look_up(otherwise: Term, *vectors: Term) -> Term:
    entries: Sequence[Term] = [byte for each in vectors[:-1] for byte in lanes_of(each, 8)]
    lanes = zip(lanes_of(vectors[-1], 8), lanes_of(otherwise, 8), strict=False)
    return joined(
        [z3.If(z3.ULT(at, len(entries)), table(entries, at, 8), old) for at, old in lanes]
    )


# Ghidra names these and leaves their meaning out.
NAMED: dict[str, Callable[..., Term]] = {
    "NEON_uqsub": _by_lane(lambda a, b: z3.If(z3.ULT(a, b), 0, a - b)),
    "NEON_uqadd": _by_lane(lambda a, b: z3.If(z3.ULT(a + b, a), -1, a + b)),
    "NEON_umin": _by_lane(_least),
    "NEON_umax": _by_lane(_greatest),
    "NEON_ext": lambda low, high, skip, size: z3.LShR(z3.Concat(high, low), 8 * skip.as_long()),
    "NEON_uaddlv": _across(operator.add, widen=2),
    "NEON_uminv": _across(_least),
    "NEON_umaxv": _across(_greatest),
    "a64_TBL": _look_up,
}
