// x0 = ways, x1 = is_mine, x2 = count. Return the chance in d0.
mine_chance:
    fmov    d0, xzr                 // ways with a mine
    fmov    d1, xzr                 // all ways
again:
    ldr     d2, [x0], #8
    fadd    d1, d1, d2
    ldrb    w9, [x1], #1
    cbz     w9, safe
    fadd    d0, d0, d2
safe:
    sub     x2, x2, #1
    cbnz    x2, again
    fdiv    d0, d0, d1
    ret
