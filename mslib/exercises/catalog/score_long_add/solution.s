// x0 = total, x1 = extra, x2 = count. Return the last carry in x0.
add_long:
    adds    x9, x2, #0              // clears C
next_piece:
    ldr     x9, [x0]
    ldr     x10, [x1], #8
    adcs    x9, x9, x10
    str     x9, [x0], #8
    sub     x2, x2, #1
    cbnz    x2, next_piece
    cset    x0, cs
    ret
