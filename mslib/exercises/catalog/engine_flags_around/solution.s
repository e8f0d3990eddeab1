.equ FLAG, 0x20

// x0 = cells, x1 = the index of a cell, x2 = offsets. Return the number of flags that touch it.
flags_around:
    add     x3, x0, x1              // the cell's address
    mov     x0, #0
    mov     x4, #0
next:
    ldr     x5, [x2, x4, lsl #3]
    ldrb    w5, [x3, x5]
    tst     w5, #FLAG
    cinc    x0, x0, ne
    add     x4, x4, #1
    cmp     x4, #8
    b.lo    next
    ret
