// x0 = layout, x1 = width, x2 = height, x3 = row, x4 = col,
// x5 = rule, x6 = mines, x7 = the address of the state.
deal:
    stp     x29, x30, [sp, #-80]!
    mov     x29, sp
    stp     x0, x1, [sp, #16]       // layout, width
    stp     x2, x3, [sp, #32]       // height, row
    stp     x4, x5, [sp, #48]       // col, rule
    stp     x6, x7, [sp, #64]       // mines, state
    bl      blank_layout
    ldp     x0, x1, [sp, #16]
    ldp     x2, x3, [sp, #32]
    ldp     x4, x5, [sp, #48]
    mov     x12, #0                 // cells kept clear
    cbz     x5, count
    sub     x5, x5, #1              // the reach
    mov     w6, #'.'
    bl      paint
    mov     x12, x0
count:
    ldp     x0, x9, [sp, #16]
    ldr     x10, [sp, #32]
    mul     x9, x9, x10             // the cells
    sub     x1, x9, x12             // the spaces
    ldp     x2, x3, [sp, #64]
    cmp     x2, x9
    b.hs    too_many
    cmp     x2, x1
    b.hi    too_many
    bl      place_mines
    ldp     x4, x5, [sp, #48]
    cbnz    x5, rub_out
    ldp     x0, x9, [sp, #16]
    ldp     x10, x11, [sp, #40]     // row, col
    add     x9, x9, #1              // the stride
    madd    x1, x10, x9, x11
    bl      move_mine
    b       dealt
rub_out:
    ldp     x0, x1, [sp, #16]
    ldp     x2, x3, [sp, #32]
    sub     x5, x5, #1
    mov     w6, #' '
    bl      paint
dealt:
    mov     x0, #0
    b       done
too_many:
    mov     x0, #-1
done:
    ldp     x29, x30, [sp], #80
    ret
