.equ MINE, 0x10
.equ BORDER, 0x80

// x0 = row, x1 = counted, x2 = width. Return how many of its cells are safe.
start_row:
    mov     w9, #BORDER
    mov     w10, #MINE
    mov     x11, #0
    strb    w9, [x0], #1
next:
    ldrb    w12, [x1], #1
    cmp     w12, #'*'
    and     w12, w12, #0x0f         // a digit's value, and 0 for a space
    csel    w12, w10, w12, eq
    cinc    x11, x11, ne
    strb    w12, [x0], #1
    subs    x2, x2, #1
    b.ne    next
    strb    w9, [x0]
    mov     x0, x11
    ret
