.equ FLAG, 0x20
.equ OPEN, 0x40

// x0 = cells, x1 = index, x2 = offsets. Open the hidden neighbours. Return how many.
open_ring:
    mov     x5, #0                  // cells opened
    mov     x6, #0                  // which neighbour
neighbour:
    ldr     x7, [x2, x6, lsl #3]
    add     x7, x1, x7
    ldrb    w8, [x0, x7]
    cmp     w8, #FLAG
    b.hs    skip
    orr     w8, w8, #OPEN
    strb    w8, [x0, x7]
    add     x5, x5, #1
skip:
    add     x6, x6, #1
    cmp     x6, #8
    b.lo    neighbour
    mov     x0, x5
    ret
