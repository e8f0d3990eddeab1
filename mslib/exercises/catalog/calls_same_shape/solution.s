// x0 = first, x1 = second. Return 1 or 0 in x0.
// The frame: x29 and x30 at 0, the first board's sizes at 16, the second's at 32, `second` at 48.
same_shape:
    stp     x29, x30, [sp, #-64]!
    mov     x29, sp
    str     x1, [sp, #48]
    add     x1, sp, #16
    bl      measure
    ldr     x0, [sp, #48]
    add     x1, sp, #32
    bl      measure
    ldp     x9, x10, [sp, #16]
    ldp     x11, x12, [sp, #32]
    mov     x0, #0
    cmp     x9, x11
    b.ne    done
    cmp     x10, x12
    cset    x0, eq
done:
    ldp     x29, x30, [sp], #64
    ret
