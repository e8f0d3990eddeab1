// It counts in x3, so that a caller which does not load x3 again is caught on every board.
    .global flags_around
flags_around:
    add     x9, x0, x1
    mov     x0, #0
    mov     x3, #0
.Lsupplied_flags_next:
    ldr     x11, [x2, x3, lsl #3]
    ldrb    w11, [x9, x11]
    tst     w11, #0x20
    cinc    x0, x0, ne
    add     x3, x3, #1
    cmp     x3, #8
    b.lo    .Lsupplied_flags_next
    ret

    .global reveal
reveal:
    ldrb    w9, [x0, x1]
    cbz     w9, .Lsupplied_reveal_zero
    cmp     w9, #0x20
    b.hs    .Lsupplied_reveal_done
    orr     w10, w9, #0x40
    strb    w10, [x0, x1]
    mov     x0, #1
    cmp     w9, #0x10
    b.lo    .Lsupplied_reveal_score
    str     x0, [x2, #72]
    ret
.Lsupplied_reveal_zero:
    stp     x29, x30, [sp, #-32]!
    mov     x29, sp
    str     x2, [sp, #16]
    bl      fill
    ldr     x2, [sp, #16]
    ldp     x29, x30, [sp], #32
.Lsupplied_reveal_score:
    ldr     x9, [x2, #64]
    sub     x9, x9, x0
    str     x9, [x2, #64]
.Lsupplied_reveal_done:
    ret

    .macro  fill_visit offset
    add     x6, x1, \offset
    ldrb    w7, [x0, x6]
    cmp     w7, #0x20
    b.hs    1f
    orr     w8, w7, #0x40
    strb    w8, [x0, x6]
    add     x5, x5, #1
    cbnz    w7, 1f
    str     w6, [x4], #4
1:
    .endm

    .global fill
fill:
    ldp     x9, x10, [x2]
    ldp     x11, x12, [x2, #16]
    ldp     x13, x14, [x2, #32]
    ldp     x15, x2, [x2, #48]
    mov     w7, #0x40
    strb    w7, [x0, x1]
    mov     x5, #1
    mov     x4, x3
    str     w1, [x4], #4
.Lsupplied_fill_next:
    ldr     w1, [x3], #4
    fill_visit x9
    fill_visit x10
    fill_visit x11
    fill_visit x12
    fill_visit x13
    fill_visit x14
    fill_visit x15
    fill_visit x2
    cmp     x3, x4
    b.ne    .Lsupplied_fill_next
    mov     x0, x5
    ret
