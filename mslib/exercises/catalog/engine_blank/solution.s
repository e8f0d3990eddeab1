// x0 = layout, x1 = width, x2 = height.
blank_layout:
    mov     w9, #' '
    mov     w10, #'\n'
row:
    mov     x11, x1
cell:
    strb    w9, [x0], #1
    subs    x11, x11, #1
    b.ne    cell
    strb    w10, [x0], #1
    subs    x2, x2, #1
    b.ne    row
    strb    wzr, [x0]
    ret
