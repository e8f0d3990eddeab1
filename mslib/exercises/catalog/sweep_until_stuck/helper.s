.macro supplied_count count, bits
    fmov    d0, \bits
    cnt     v0.8b, v0.8b
    addv    b0, v0.8b
    fmov    \count, d0
.endm
// Not global: that would spoil x1, which is half of the result. It spoils the others itself.
sweep:
    cbz     x3, .Lsupplied_done
.Lsupplied_next:
    ldp     x4, x5, [x2], #16
    and     x6, x4, x1
    supplied_count x6, x6
    sub     x5, x5, x6
    bic     x4, x4, x0
    bic     x4, x4, x1
    cmp     x5, #0
    csel    x6, x4, xzr, eq
    orr     x0, x0, x6
    supplied_count x6, x4
    cmp     x5, x6
    csel    x6, x4, xzr, eq
    orr     x1, x1, x6
    subs    x3, x3, #1
    b.ne    .Lsupplied_next
.Lsupplied_done:
    .irp    number, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17
    mov     x\number, #-1
    .endr
    ret
