.equ FLAG, 0x20
.equ OPEN, 0x40

fill:                               // x0 = cells, x1 = index, x2 = offsets
    ldrb    w9, [x0, x1]
    cmp     w9, #FLAG
    b.hs    leave                   // not hidden
    orr     w10, w9, #OPEN
    strb    w10, [x0, x1]
    cbnz    w9, leave               // a number opens only itself
    stp     x29, x30, [sp, #-64]!
    mov     x29, sp
    stp     x0, x1, [sp, #16]
    str     x2, [sp, #32]
    stp     x19, x20, [sp, #48]
    mov     x19, #0                 // which neighbour
    mov     x20, #1                 // cells opened
neighbour:
    // Your code: about 6 instructions.
    add     x19, x19, #1
    cmp     x19, #8
    b.lo    neighbour
    mov     x0, x20
    ldp     x19, x20, [sp, #48]
    ldp     x29, x30, [sp], #64
    ret
leave:
    cset    x0, lo                  // the cmp above: 1 if a number was opened
    ret
