// x0 = grid, x1 = rows, x2 = columns.
read_grid:
    stp     x29, x30, [sp, #-48]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    stp     x21, x22, [sp, #32]
    mov     x19, x0             // where the next byte goes
    mov     x20, x1             // rows to go
    mov     x21, x2
read_row:
    mov     x22, x21            // cells to go in this row
read_cell:
    bl      next_byte
    cmp     w0, #' '
    b.ls    read_cell           // white space
    mov     w9, #16
    cmp     w0, #'*'
    csel    w9, w9, wzr, eq
    strb    w9, [x19], #1
    subs    x22, x22, #1
    b.ne    read_cell
    mov     w9, #32
    strb    w9, [x19], #1
    subs    x20, x20, #1
    b.ne    read_row
    ldp     x21, x22, [sp, #32]
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #48
    ret
