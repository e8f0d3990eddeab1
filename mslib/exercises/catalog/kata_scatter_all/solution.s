// x0 = grid, x1 = length, x2 = eight offsets of 8 bytes each.
scatter_all:
    mov     x3, #0              // the index
scatter_cell:
    ldrb    w9, [x0, x3]
    sub     w9, w9, #16
    cmp     w9, #8
    b.hi    scatter_next        // unsigned: only 16 to 24 get past
    mov     x4, #0              // how far along the table
scatter_offset:
    ldr     x10, [x2, x4]
    add     x10, x3, x10
    cmp     x10, x1
    b.hs    scatter_skip
    ldrb    w11, [x0, x10]
    add     w11, w11, #1
    strb    w11, [x0, x10]
scatter_skip:
    add     x4, x4, #8
    cmp     x4, #64
    b.lo    scatter_offset
scatter_next:
    add     x3, x3, #1
    cmp     x3, x1
    b.lo    scatter_cell
    ret
