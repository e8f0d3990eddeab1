// x0 = mines, x1 = hidden. Return the chance in d0.
safe_chance:
    sub     x0, x1, x0
    scvtf   d0, x0
    scvtf   d1, x1
    fdiv    d0, d0, d1
    ret
