// x0 = cells, x1 = rows, x2 = columns.
print_grid:
    stp     x29, x30, [sp, #-48]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    stp     x21, x22, [sp, #32]
    mov     x19, x0                 // the next cell
    mov     x20, x1                 // rows left
    mov     x21, x2                 // columns
next_row:
    mov     x22, x21                // cells left in this row
next_cell:
    ldrb    w0, [x19], #1
    bl      putchar
    sub     x22, x22, #1
    cbnz    x22, next_cell
    mov     w0, #'\n'
    bl      putchar
    sub     x20, x20, #1
    cbnz    x20, next_row
    ldp     x21, x22, [sp, #32]
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #48
    ret
