"""The common instructions with an example of each, and what other assembly languages call them."""

from mslib.arm64 import conditions

_SHAPES = {
    "mov mvn neg negs cmp cmn tst clz cls rbit rev rev16 rev32": "x0, x1",
    "add adds sub subs adc adcs sbc sbcs mul udiv sdiv umulh smulh mneg": "x0, x1, x2",
    "and ands orr orn eor eon bic bics": "x0, x1, x2",
    "lsl lsr asr ror": "x0, x1, #2",
    "madd msub": "x0, x1, x2, x3",
    "umull smull": "x0, w1, w2",
    "movz movk movn": "x0, #0x1234, lsl #16",
    "sxtb sxth sxtw": "x0, w1",
    "uxtb uxth": "w0, w1",
    "ubfx sbfx ubfiz sbfiz bfi bfxil": "x0, x1, #4, #8",
    "extr": "x0, x1, x2, #8",
    "csel csinc csinv csneg": "x0, x1, x2, eq",
    "cinc cinv cneg": "x0, x1, eq",
    "cset csetm": "x0, eq",
    "ccmp ccmn": "x0, x1, #0, eq",
    "ldr str ldur stur ldrsw ldrsb ldrsh": "x0, [x1, #8]",
    "ldrb strb ldrh strh ldurb sturb": "w0, [x1]",
    "ldp stp": "x0, x1, [sp, #16]",
    "adr adrp cbz cbnz": "x0, label",
    "tbz tbnz": "x0, #3, label",
    "b bl " + " ".join(f"b.{condition}" for condition in conditions.BY_NAME): "label",
    "br blr": "x0",
    "ret nop": "",
    "svc brk": "#0",
    "ld1 st1 ld1r": "{v0.16b}, [x0]",
    "movi": "v0.16b, #42",
    "dup": "v0.16b, w0",
    "ins": "v0.b[0], w0",
    "umov smov": "w0, v0.b[0]",
    "fmov": "x0, d0",
    "fadd fsub fmul fdiv fnmul fmin fmax fminnm fmaxnm": "d0, d1, d2",
    "fmadd fmsub fnmadd fnmsub": "d0, d1, d2, d3",
    "fneg fabs fsqrt fcmp fcmpe frinta frintm frintn frintp frintz": "d0, d1",
    "fcsel": "d0, d1, d2, eq",
    "fccmp": "d0, d1, #0, eq",
    "fcvt": "d0, s1",
    "scvtf ucvtf": "d0, x1",
    "fcvtzs fcvtzu fcvtas fcvtms fcvtns fcvtps": "x0, d1",
    "cmeq cmhi cmhs cmgt cmge cmtst bsl bit bif umax umin umaxp addp": "v0.16b, v1.16b, v2.16b",
    "uqadd uqsub zip1 zip2 uzp1 uzp2 mla mls": "v0.16b, v1.16b, v2.16b",
    "ext": "v0.16b, v1.16b, v2.16b, #1",
    "tbl": "v0.16b, {v1.16b}, v2.16b",
    "cnt not": "v0.16b, v1.16b",
    "addv umaxv uminv": "b0, v1.16b",
    "uaddlv": "h0, v1.16b",
    "shl ushr sshr": "v0.16b, v1.16b, #1",
    "shrn": "v0.8b, v1.8h, #4",
}
EXAMPLES = {
    name: f"{name} {shape}".strip() for names, shape in _SHAPES.items() for name in names.split()
}

_FOREIGN = {
    "push pushq pushl stmfd stmdb stm stmia": "Save two registers on the stack with "
    "`stp x19, x20, [sp, #-16]!`, or one with `str x19, [sp, #-16]!`.",
    "pop popq popl ldmfd ldmia ldm leave": "Restore two registers from the stack with "
    "`ldp x19, x20, [sp], #16`, or one with `ldr x19, [sp], #16`.",
    "bx jr retq return": "Return with `ret`, or jump to the address in a register with `br x0`.",
    "blx call callq jal jalr": "Call a label with `bl name`, or an address with `blr x0`.",
    "jmp j goto jump": "Jump with `b label`.",
    "je jz jeq": "After `cmp`, branch if equal with `b.eq label`.",
    "jne jnz": "After `cmp`, branch if not equal with `b.ne label`.",
    "jl jle jg jge jlt jgt js jns": "After `cmp`, branch on signed numbers with `b.lt`, `b.le`, "
    "`b.gt` or `b.ge`.",
    "jb jbe ja jae jc jnc bltu bgeu": "After `cmp`, branch on unsigned numbers with `b.lo`, "
    "`b.ls`, `b.hi` or `b.hs`.",
    "beqz bnez bz bnz": "Branch on zero with `cbz x0, label`, or on not zero with `cbnz`.",
    "loop": "Count down with `subs x0, x0, #1`, then `b.ne label`.",
    "swi int syscall ecall": "Make a system call with `svc #0`, its number in x8.",
    "inc incq incl": "Add one with `add x0, x0, #1`.",
    "dec decq decl": "Subtract one with `sub x0, x0, #1`.",
    "addi addiu addq addl": "`add` takes a register or a number: `add x0, x1, #4`.",
    "subi subq subl rsb": "`sub x0, x1, x2` gives x1 - x2, and `neg x0, x1` gives -x1.",
    "xor xori xorq xorl": "Exclusive or is `eor x0, x1, x2`.",
    "or ori": "Or is `orr x0, x1, x2`.",
    "andi": "`and` takes a register or a mask: `and x0, x1, #0xff`.",
    "not": "Invert every bit with `mvn x0, x1`.",
    "test testq testl teq": "Test bits with `tst x0, #1`, or compare with `cmp x0, x1`.",
    "cmpq cmpl cmpb": "Compare with `cmp x0, x1`.",
    "shl sal sll slli": "Shift left with `lsl x0, x1, #2`.",
    "shr sar srl srli sra srai": "Shift right with `lsr` (unsigned) or `asr` (signed).",
    "imul mult": "Multiply with `mul x0, x1, x2`.",
    "mla mls": "Multiply and add with `madd x0, x1, x2, x3`, or subtract with `msub`.",
    "div idiv": "Divide with `udiv x0, x1, x2` (unsigned) or `sdiv` (signed).",
    "mod rem": "For a remainder, `udiv x2, x0, x1` and then `msub x0, x2, x1, x0`.",
    "lea leaq la": "Take a label's address with `adr x0, label`, or compute one with `add`.",
    "movq movl movb mv move li movi": "Copy a register or a number with `mov x0, x1`.",
    "movw movt": "Build a large number 16 bits at a time, with `mov` and then `movk`.",
    "movzx movzbl lb lbu ldb": "Load a byte with `ldrb w0, [x1]`.",
    "movsx movsxd": "Widen a signed number with `sxtw x0, w1`, or load with `ldrsb`.",
    "lw ld load ldrd": "Load with `ldr x0, [x1]`, or two registers with `ldp`.",
    "sw sd st store strd": "Store with `str x0, [x1]`, or two registers with `stp`.",
    "stb": "Store a byte with `strb w0, [x1]`.",
    "xchg swap": "Swap two registers through a third, with three `mov`s.",
    "it ite itt": "Branch with `b.eq`, or choose a value with `csel x0, x1, x2, eq`.",
}
FOREIGN = {name: advice for names, advice in _FOREIGN.items() for name in names.split()}

DIRECTIVES = """.text .data .bss .section .global .globl .equ .set .req .unreq .byte .hword .short
.word .long .quad .xword .ascii .asciz .string .space .skip .zero .fill .balign .align .p2align
.macro .endm .rept .irp .endr .if .else .endif .type .size .ltorg .inst .float .double .arch
.struct .comm .lcomm .include .extern
""".split()  # noqa: SIM905

_FOREIGN_DIRECTIVES = {
    "db dcb defb": ".byte",
    "dw dcw": ".hword",
    "dd dcd": ".word",
    "dq dcq": ".quad",
    "resb resq": ".space",
    "asciiz": ".asciz",
    "export entry": ".global",
    "area segment code": ".text",
    "rodata": ".section .rodata",
    "define const": ".equ",
}
FOREIGN_DIRECTIVES = {
    name: ours for names, ours in _FOREIGN_DIRECTIVES.items() for name in names.split()
}
