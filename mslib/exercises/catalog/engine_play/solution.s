// x0 = cells, x1 = cell, x2 = game, x3 = work, x4 = move. Return the status.
play:
    stp     x29, x30, [sp, #-64]!
    mov     x29, sp
    stp     x0, x1, [sp, #16]
    stp     x2, x3, [sp, #32]
    str     x4, [sp, #48]
    mov     x0, x2
    bl      game_status
    cbnz    x0, done
    ldp     x0, x1, [sp, #16]
    ldp     x2, x3, [sp, #32]
    ldr     x4, [sp, #48]
    cmp     x4, #1
    b.eq    make_flag
    b.hi    make_chord
    bl      reveal
    b       status
make_flag:
    bl      toggle_flag
    b       status
make_chord:
    bl      chord
status:
    ldr     x0, [sp, #32]
    bl      game_status
done:
    ldp     x29, x30, [sp], #64
    ret
