// x0 = the address of the state, x1 = limit. Return a fair number below the limit.
random_below:
    stp     x29, x30, [sp, #-32]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    mov     x19, x0
    mov     x20, x1
draw:
    mov     x0, x19
    bl      next_random
    clz     x9, x20
    lsr     x0, x0, x9
    cmp     x0, x20
    b.hs    draw
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #32
    ret
