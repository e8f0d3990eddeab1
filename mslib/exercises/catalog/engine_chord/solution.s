.equ OPEN, 0x40

// x0 = cells, x1 = cell, x2 = game, x3 = work
chord:
    stp     x29, x30, [sp, #-64]!
    mov     x29, sp
    stp     x0, x1, [sp, #16]       // each call to reveal needs all four again
    stp     x2, x3, [sp, #32]
    str     x19, [sp, #48]
    bl      flags_around
    add     w9, w0, #OPEN           // the only byte that is open and has this count
    ldp     x0, x1, [sp, #16]
    ldrb    w10, [x0, x1]
    cmp     w9, w10
    b.ne    done
    mov     x19, #0
next:
    ldp     x0, x1, [sp, #16]
    ldp     x2, x3, [sp, #32]
    ldr     x9, [x2, x19, lsl #3]
    add     x1, x1, x9
    bl      reveal
    add     x19, x19, #1
    cmp     x19, #8
    b.lo    next
done:
    ldr     x19, [sp, #48]
    ldp     x29, x30, [sp], #64
    ret
