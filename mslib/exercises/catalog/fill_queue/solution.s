.equ FLAG, 0x20
.equ OPEN, 0x40

fill:                               // x0 = cells, x1 = start, x2 = offsets, x3 = work
    mov     w8, #OPEN
    strb    w8, [x0, x1]            // the start is a hidden zero: open it
    mov     x5, #1                  // cells opened
    mov     x4, x3                  // x4 points just past the last index in work
    str     w1, [x4], #4
next_zero:
    ldr     w1, [x3], #4
    mov     x6, #0                  // which neighbour
neighbour:
    ldr     x7, [x2, x6, lsl #3]
    add     x7, x1, x7
    ldrb    w8, [x0, x7]
    cmp     w8, #FLAG
    b.hs    skip
    orr     w9, w8, #OPEN
    strb    w9, [x0, x7]
    add     x5, x5, #1
    cbnz    w8, skip
    str     w7, [x4], #4
skip: add   x6, x6, #1
    cmp     x6, #8
    b.lo    neighbour
    cmp     x3, x4
    b.ne    next_zero
    mov     x0, x5
    ret
