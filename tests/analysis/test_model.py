"""The prover's model of each instruction, held against Unicorn on seeded random sequences."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest
import z3

from mslib.analysis.proofs.execution import Execution
from mslib.analysis.proofs.pcode import MODELLED
from mslib.analysis.proofs.state import Start, whole
from mslib.analysis.proofs.unknowns import Undecided, Unknowns
from mslib.arm64.registers import FLAG_BITS
from mslib.asm import assemble
from mslib.machine import Buffer, decode, run

SIZE = 192
# x4 points at the middle of a buffer, and x5 is a small index.
OPENING = f"add x4, x4, {SIZE // 2}\nand x5, x5, 3\n"
REGISTERS = [*(f"x{n}" for n in (0, 1, 2, 3, 5)), *(f"v{n}" for n in range(8))]
FORMS = """
add x0, x1, x2, lsl 3; adds w0, w1, w2, asr 1; sub x0, x1, w2, sxth 2; subs w0, w1, 7; cmn x0, x1
adc x0, x1, x2; sbcs w0, w1, w2; ngcs x0, x1; negs w0, w1; cmp w0, w1, uxtb; ands x0, x1, 0xff0
tst w0, w1; bics w0, w1, w2, ror 3; orn x0, x1, x2; eon w0, w1, w2; eor x0, x1, 0x5555555555555555
mvn w0, w1; mov x0, x1; movk x0, 5, lsl 16; movn w0, 9; adr x0, .; adrp x0, .; ccmp x0, 3, 4, ne
ccmn w0, w1, 9, lt; csel x0, x1, x2, hi; csneg w0, w1, w2, vs; csinv x0, x1, x2, le; cset w0, lo
csetm x0, mi; cinc w0, w1, ge; cneg x0, x1, pl; lsl w0, w1, w2; asr x0, x1, x2; ror w0, w1, w2
lsr x0, x1, 5; ror x0, x1, 9; extr w0, w1, w2, 7; ubfx w0, w1, 4, 4; sbfiz x0, x1, 3, 9
bfi w0, w1, 4, 4; bfxil x0, x1, 9, 20; bfc w0, 2, 3; sxtb x0, w1; uxth w0, w1; sxtw x0, w1
clz w0, w1; cls x0, x1; rbit x0, x1; rev w0, w1; rev16 x0, x1; rev32 x0, x1; mul w0, w1, w2
msub x0, x1, x2, x3; smaddl x0, w1, w2, x3; umull x0, w1, w2; umsubl x0, w1, w2, x3
smulh x0, x1, x2; umulh x0, x1, x2; udiv w0, w1, w2; sdiv x0, x1, x2; b .+8; b.gt .+8; b.eq .+12
cbz w0, .+8; cbnz x1, .+12; tbz w0, 3, .+8; tbnz x1, 40, .+8; ldr x0, [x4, 8]; ldrb w0, [x4, x5]
ldrsh x0, [x4, w5, sxtw 1]; ldrsb w0, [x4], 1; ldrsw x0, [x4, -4]!; ldur w0, [x4, -3]
str x0, [x4, x5, lsl 3]; strb w0, [x4, w5, uxtw]; strh w0, [x4], -2; sturb w0, [x4, -1]
stp x0, x1, [x4, -16]!; ldp w0, w1, [x4], 8; ldr q0, [x4, x5]; str d0, [x4], 8; ldp q0, q1, [x4]
stp s0, s1, [x4]; ldr b0, [x4, 1]; ld1 {v0.16b, v1.16b}, [x4], 32; ld2 {v0.8h, v1.8h}, [x4]
ld3 {v0.8b-v2.8b}, [x4], x5; ld1r {v0.4s}, [x4]; ld1 {v0.b}[3], [x4]; st1 {v0.2d}, [x4]
st2 {v0.16b, v1.16b}, [x4]; st4 {v0.4h-v3.4h}, [x4], 32; st1 {v0.s}[1], [x4], 4
ld4 {v0.8b-v3.8b}, [x4]; movi v0.16b, 42; movi v0.2d, 0xff00ff00ff00ff00; mvni v0.4s, 3, lsl 8
fmov d0, x1; fmov w0, s1; fmov x0, v1.d[1]; fmov d0, d1; dup v0.8h, w1; dup v0.16b, v1.b[5]
umov w0, v1.b[9]; smov x0, v1.h[2]; mov v0.s[1], w1; mov v0.b[2], v1.b[7]; mov v0.16b, v1.16b
add v0.16b, v1.16b, v2.16b; sub v0.4h, v1.4h, v2.4h; add d0, d1, d2; neg v0.8b, v1.8b
mul v0.8h, v1.8h, v2.8h; and v0.8b, v1.8b, v2.8b; orr v0.4s, 3; bic v0.8h, 1
eor v0.16b, v1.16b, v2.16b; mvn v0.16b, v1.16b; bsl v0.16b, v1.16b, v2.16b; bif v0.8b, v1.8b, v2.8b
cmeq v0.16b, v1.16b, v2.16b; cmhs v0.4s, v1.4s, v2.4s; cmgt v0.8b, v1.8b, 0; cmlt v0.8h, v1.8h, 0
cmtst v0.2d, v1.2d, v2.2d; shl v0.16b, v1.16b, 3; ushr v0.8h, v1.8h, 4; sshr v0.2s, v1.2s, 9
uqsub v0.16b, v1.16b, v2.16b; uqadd v0.4h, v1.4h, v2.4h; umin v0.8b, v1.8b, v2.8b
umax v0.4s, v1.4s, v2.4s; umaxv b0, v1.16b; uminv h0, v1.4h; addv b0, v1.8b; addv s0, v1.4s
uaddlv h0, v1.16b; uaddlp v0.8h, v1.16b; addp v0.16b, v1.16b, v2.16b; addp d0, v1.2d
cnt v0.8b, v1.8b; tbl v0.16b, {v1.16b}, v2.16b; tbx v0.8b, {v1.16b, v2.16b}, v3.8b
ext v0.16b, v1.16b, v2.16b, 3; ushll v0.8h, v1.8b, 0; ushll2 v0.4s, v1.8h, 2; xtn v0.8b, v1.8h
xtn2 v0.8h, v1.4s; shrn v0.8b, v1.8h, 4; uaddl v0.8h, v1.8b, v2.8b; uaddw2 v0.8h, v1.8h, v2.16b
zip1 v0.16b, v1.16b, v2.16b; uzp2 v0.8h, v1.8h, v2.8h; trn1 v0.4s, v1.4s, v2.4s
"""


def form_words():
    code = assemble(FORMS.replace("; ", "\n")).code
    return [int.from_bytes(code[at : at + 4], "little") for at in range(0, len(code), 4)]


def variant(word, rng):
    """Another word near this one: other registers, often the same twice, and a few bits flipped."""
    while True:
        changed = word
        for _ in range(rng.choice([0, 0, 1, 2, 3])):
            changed ^= 1 << rng.randrange(10, 32)
        for field in (0,) if decode(word).memory or decode(word).target is not None else (0, 5, 16):
            if rng.random() < 0.5 and changed >> field & 31 < 4:
                changed = changed & ~(31 << field) | rng.choice([0, 0, 1, 1, 2, 3, 31]) << field
        each = decode(changed)
        leaves = each.flow != "next" and not (each.flow != "call" and each.target in (4, 8, 12))
        if (
            MODELLED.fullmatch(each.mnemonic)
            and not leaves
            and "sp" not in each.reads | each.writes
        ):
            return changed


def telling_number(rng, bits):
    """Made of lanes that are often at their ends, or equal, where a wrong model would show."""
    lane = rng.choice([8, 16, 32, 64, 64])
    ends = [0, 1, 2, (1 << lane) - 1, 1 << lane - 1, (1 << lane - 1) - 1]
    lanes = (
        rng.choice([*ends, rng.randrange(70), *[rng.getrandbits(lane)] * 4])
        for _ in range(bits // lane)
    )
    return sum(value << lane * index for index, value in enumerate(lanes))


def disagreement(words, rng, unknowns, tries=3, set_bits=0):
    """What the model gets wrong about these words, if anything. Undecided if it has no opinion."""
    blank = assemble(OPENING + "nop\n" * 12)
    code = blank.code[:8] + b"".join(word.to_bytes(4, "little") for word in words)
    program = replace(blank, sections=(replace(blank.text, data=code + blank.code[len(code) :]),))
    memory = Buffer(bytes(byte | set_bits for byte in rng.randbytes(SIZE)), "memory")
    start = Start(unknowns, 64)
    area = start.add_buffer("memory", unknowns.known(memory.content), True)
    start.give("x4", area.base)
    execution = Execution(program, program.text.address, start, fragment=True)
    end = execution.end
    written = {name for word in words for name in decode(word).writes}
    terms = {
        name: end.register(name)
        for name in sorted({*written, *end.changed, "nzcv"} - FLAG_BITS.keys())
    }
    if end.stores:
        terms["memory"] = whole(end.load(area, unknowns.constant(0), SIZE))
    faults = unknowns.any_of(execution.faults)
    names = sorted(start.registers.keys() - {"x4", "sp"} - FLAG_BITS.keys())
    for _ in range(tries):
        given = {name: telling_number(rng, 128 if name[0] == "v" else 64) for name in names}
        flags = {name: rng.getrandbits(1) for name in FLAG_BITS}
        nzcv = sum(FLAG_BITS[name] * bit for name, bit in flags.items())
        registers = {**given, "x4": memory, "nzcv": nzcv}
        trace = run(program, registers=registers, fragment=True, record="bounds", max_steps=99)
        values = [(area.base, trace.region("memory").address), (start.registers["sp"], 1 << 40)]
        values += [(start.registers[name], value) for name, value in given.items()]
        values += [(start.register(name).arg(0), bit) for name, bit in flags.items()]
        pairs = [(term, unknowns.constant(value, term.size())) for term, value in values]

        def value_of(term, pairs=pairs):
            return z3.simplify(z3.substitute(term, *pairs))

        # The model may see a fault where there is none, which only costs a proof.
        if z3.is_true(value_of(faults)):
            continue
        if trace.findings:
            return f"it misses {trace.findings[0].kind}"
        for name, term in terms.items():
            real = (
                int.from_bytes(trace.buffer(name), "little")
                if name == "memory"
                else trace.register(name)
            )
            if value_of(term).as_long() != real:
                return f"{name} is {value_of(term)}, and not {real}, given {given} {flags}"
    return None


def text_of(words):
    return [decode(word).text for word in words]


def test_each_form_is_modelled_rightly():
    rng, unknowns = Random(0), Unknowns()
    for word in form_words():
        assert disagreement([word], rng, unknowns) is None, text_of([word])


def test_each_width_and_addressing_mode_of_a_load_or_store():
    rng, unknowns = Random(0), Unknowns()
    unscaled, after, before, scaled = 0x8000, 0x8400, 0x8C00, 0x100_0400
    modes = (unscaled, after, before, scaled, 0x25_6800, 0x25_D800)
    for size, vector, operation, mode in product(range(4), range(2), range(4), modes):
        word = size << 30 | 0x3800_0080 | vector << 26 | operation << 22 | mode
        if MODELLED.fullmatch(decode(word).mnemonic):
            # Every byte is negative, so that a wrong extension shows.
            assert disagreement([word], rng, unknowns, 1, 0x80) is None, text_of([word])


@pytest.mark.parametrize("seed", range(3))
def test_random_sequences_agree_with_unicorn(seed):
    rng, unknowns, forms, decided = Random(seed), Unknowns(), form_words(), 0
    for _ in range(30):
        words = [variant(word, rng) for word in rng.choices(forms, k=5)]
        try:
            assert disagreement(words, rng, unknowns) is None, text_of(words)
        except Undecided:
            continue
        decided += 1
    assert decided >= 15
