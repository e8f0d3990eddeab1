    .global set_offsets
set_offsets:
    neg     x10, x1
    sub     x9, x10, #1
    add     x11, x10, #1
    stp     x9, x10, [x0]
    mov     x12, #-1
    stp     x11, x12, [x0, #16]
    mov     x12, #1
    sub     x9, x1, #1
    add     x11, x1, #1
    stp     x12, x9, [x0, #32]
    stp     x1, x11, [x0, #48]
    ret

    .global start_row
start_row:
    mov     w9, #0x80
    mov     w10, #0x10
    mov     x11, #0
    strb    w9, [x0], #1
.Lsupplied_row_cell:
    ldrb    w12, [x1], #1
    cmp     w12, #'*'
    and     w12, w12, #0x0f
    csel    w12, w10, w12, eq
    cinc    x11, x11, ne
    strb    w12, [x0], #1
    subs    x2, x2, #1
    b.ne    .Lsupplied_row_cell
    strb    w9, [x0]
    mov     x0, x11
    ret

    .global game_status
game_status:
    ldp     x9, x10, [x0, #64]
    mov     x0, #2
    cbnz    x10, .Lsupplied_status_done
    cmp     x9, #0
    cset    x0, eq
.Lsupplied_status_done:
    ret
