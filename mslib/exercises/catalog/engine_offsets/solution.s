// x0 = offsets, x1 = stride.
set_offsets:
    neg     x10, x1                 // the row above
    sub     x9, x10, #1
    add     x11, x10, #1
    stp     x9, x10, [x0]
    mov     x12, #-1
    stp     x11, x12, [x0, #16]
    mov     x12, #1
    sub     x9, x1, #1              // the row below
    add     x11, x1, #1
    stp     x12, x9, [x0, #32]
    stp     x1, x11, [x0, #48]
    ret
