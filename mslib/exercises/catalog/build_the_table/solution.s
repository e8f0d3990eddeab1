// x0 = offsets, x1 = stride. Store eight numbers of 8 bytes each.
build_offsets:
    neg     x9, x1          // the row above
    sub     x10, x9, #1
    str     x10, [x0]
    str     x9, [x0, #8]
    add     x10, x9, #1
    str     x10, [x0, #16]
    mov     x10, #-1        // this row
    str     x10, [x0, #24]
    mov     x10, #1
    str     x10, [x0, #32]
    sub     x10, x1, #1     // the row below
    str     x10, [x0, #40]
    str     x1, [x0, #48]
    add     x10, x1, #1
    str     x10, [x0, #56]
    ret
