// x0 = layout, x1 = width, x2 = height, x3 = row, x4 = col, x5 = reach, w6 = byte.
// Return how many cells you painted.
paint:
    add     x7, x1, #1              // the stride
    mov     x8, #0                  // cells painted
    sub     x9, x3, x5              // r
each_row:
    sub     x10, x4, x5             // c
each_cell:
    cmp     x9, x2
    b.hs    skip                    // unsigned, so -1 is too large as well
    cmp     x10, x1
    b.hs    skip
    madd    x11, x9, x7, x10        // r * stride + c
    strb    w6, [x0, x11]
    add     x8, x8, #1
skip:
    add     x10, x10, #1
    add     x11, x4, x5
    cmp     x10, x11
    b.le    each_cell
    add     x9, x9, #1
    add     x11, x3, x5
    cmp     x9, x11
    b.le    each_row
    mov     x0, x8
    ret
