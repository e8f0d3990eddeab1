// x0 = layout, x1 = width, x2 = height, x3 = row, x4 = col,
// x5 = rule (always 0 here), x6 = mines, x7 = the address of the state.
deal:
    stp     x29, x30, [sp, #-80]!
    mov     x29, sp
    stp     x0, x1, [sp, #16]       // layout, width
    stp     x2, x3, [sp, #32]       // height, row
    stp     x4, x5, [sp, #48]       // col, rule
    stp     x6, x7, [sp, #64]       // mines, state
    bl      blank_layout
    ldp     x0, x1, [sp, #16]
    ldr     x2, [sp, #32]
    mul     x1, x1, x2              // the spaces
    ldp     x2, x3, [sp, #64]
    cmp     x2, x1
    b.hs    too_many
    bl      place_mines
    ldp     x0, x9, [sp, #16]
    ldp     x10, x11, [sp, #40]     // row, col
    add     x9, x9, #1              // the stride
    madd    x1, x10, x9, x11
    bl      move_mine
    mov     x0, #0
    b       done
too_many:
    mov     x0, #-1
done:
    ldp     x29, x30, [sp], #80
    ret
