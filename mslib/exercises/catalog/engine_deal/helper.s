    .global blank_layout
blank_layout:
    mov     w9, #' '
    mov     w10, #10
.Lsupplied_blank_row:
    mov     x11, x1
.Lsupplied_blank_cell:
    strb    w9, [x0], #1
    subs    x11, x11, #1
    b.ne    .Lsupplied_blank_cell
    strb    w10, [x0], #1
    subs    x2, x2, #1
    b.ne    .Lsupplied_blank_row
    strb    wzr, [x0]
    ret

    .global paint
paint:
    subs    x9, x3, x5
    csel    x9, x9, xzr, gt
    subs    x11, x4, x5
    csel    x11, x11, xzr, gt
    add     x5, x5, #1
    add     x10, x3, x5
    cmp     x10, x2
    csel    x10, x10, x2, lt
    add     x12, x4, x5
    cmp     x12, x1
    csel    x12, x12, x1, lt
    add     x1, x1, #1
    mov     x15, #0
.Lsupplied_paint_row:
    madd    x13, x9, x1, x0
    mov     x14, x11
.Lsupplied_paint_cell:
    strb    w6, [x13, x14]
    add     x15, x15, #1
    add     x14, x14, #1
    cmp     x14, x12
    b.lt    .Lsupplied_paint_cell
    add     x9, x9, #1
    cmp     x9, x10
    b.lt    .Lsupplied_paint_row
    mov     x0, x15
    ret

    .global move_mine
move_mine:
    ldrb    w9, [x0, x1]
    cmp     w9, #'*'
    b.ne    .Lsupplied_move_done
    mov     x10, x0
.Lsupplied_move_search:
    ldrb    w11, [x10], #1
    cmp     w11, #' '
    b.ne    .Lsupplied_move_search
    strb    w9, [x10, #-1]
    strb    w11, [x0, x1]
.Lsupplied_move_done:
    ret

    .global place_mines
place_mines:
    stp     x29, x30, [sp, #-48]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    stp     x21, x22, [sp, #32]
    mov     x19, x0
    mov     x20, x1
    mov     x21, x2
    mov     x22, x3
.Lsupplied_place_next:
    cbz     x21, .Lsupplied_place_done
    ldrb    w9, [x19], #1
    cmp     w9, #' '
    b.ne    .Lsupplied_place_next
    mov     x0, x22
    mov     x1, x20
    bl      random_below
    sub     x20, x20, #1
    cmp     x0, x21
    b.hs    .Lsupplied_place_next
    mov     w9, #'*'
    strb    w9, [x19, #-1]
    sub     x21, x21, #1
    b       .Lsupplied_place_next
.Lsupplied_place_done:
    ldp     x21, x22, [sp, #32]
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #48
    ret

    .global random_below
random_below:
    stp     x29, x30, [sp, #-32]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    mov     x19, x0
    mov     x20, x1
.Lsupplied_below_draw:
    mov     x0, x19
    bl      next_random
    clz     x9, x20
    lsr     x0, x0, x9
    cmp     x0, x20
    b.hs    .Lsupplied_below_draw
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #32
    ret

    .global next_random
next_random:
    ldr     x9, [x0]
    ldr     x10, =0x9e3779b97f4a7c15
    add     x9, x9, x10
    str     x9, [x0]
    eor     x9, x9, x9, lsr #30
    ldr     x10, =0xbf58476d1ce4e5b9
    mul     x9, x9, x10
    eor     x9, x9, x9, lsr #27
    ldr     x10, =0x94d049bb133111eb
    mul     x9, x9, x10
    eor     x0, x9, x9, lsr #31
    ret
