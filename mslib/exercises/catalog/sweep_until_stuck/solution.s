// solve(x0 = clues, x1 = how many) -> x0 = safe, x1 = mined
solve:
    stp     x29, x30, [sp, #-48]!
    mov     x29, sp
    stp     x0, x1, [sp, #16]       // the clues, and how many
    mov     x0, #0
    mov     x1, #0
again:
    stp     x0, x1, [sp, #32]       // what we knew before this sweep
    ldp     x2, x3, [sp, #16]
    bl      sweep
    ldp     x9, x10, [sp, #32]
    cmp     x0, x9
    b.ne    again
    cmp     x1, x10
    b.ne    again
    ldp     x29, x30, [sp], #48
    ret
