    .global game_status
game_status:
    ldp     x9, x10, [x0, #64]
    mov     x0, #2
    cbnz    x10, .Lsupplied_status_done
    cmp     x9, #0
    cset    x0, eq
.Lsupplied_status_done:
    ret

    .global toggle_flag
toggle_flag:
    ldrb    w9, [x0, x1]
    cmp     w9, #0x40
    b.hs    .Lsupplied_toggle_done
    eor     w9, w9, #0x20
    strb    w9, [x0, x1]
.Lsupplied_toggle_done:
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

    .global flags_around
flags_around:
    add     x9, x0, x1
    mov     x0, #0
    mov     x10, #0
.Lsupplied_flags_next:
    ldr     x11, [x2, x10, lsl #3]
    ldrb    w11, [x9, x11]
    tst     w11, #0x20
    cinc    x0, x0, ne
    add     x10, x10, #1
    cmp     x10, #8
    b.lo    .Lsupplied_flags_next
    ret

    .global chord
chord:
    stp     x29, x30, [sp, #-64]!
    mov     x29, sp
    stp     x0, x1, [sp, #16]
    stp     x2, x3, [sp, #32]
    str     x19, [sp, #48]
    bl      flags_around
    add     w9, w0, #0x40
    ldp     x0, x1, [sp, #16]
    ldrb    w10, [x0, x1]
    cmp     w9, w10
    b.ne    .Lsupplied_chord_done
    mov     x19, #0
.Lsupplied_chord_next:
    ldp     x0, x1, [sp, #16]
    ldp     x2, x3, [sp, #32]
    ldr     x9, [x2, x19, lsl #3]
    add     x1, x1, x9
    bl      reveal
    add     x19, x19, #1
    cmp     x19, #8
    b.lo    .Lsupplied_chord_next
.Lsupplied_chord_done:
    ldr     x19, [sp, #48]
    ldp     x29, x30, [sp], #64
    ret

    .macro  supplied_visit offset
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
    supplied_visit x9
    supplied_visit x10
    supplied_visit x11
    supplied_visit x12
    supplied_visit x13
    supplied_visit x14
    supplied_visit x15
    supplied_visit x2
    cmp     x3, x4
    b.ne    .Lsupplied_fill_next
    mov     x0, x5
    ret
