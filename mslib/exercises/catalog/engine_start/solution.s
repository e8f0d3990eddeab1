.equ BORDER, 0x80
.equ SAFE_LEFT, 64
.equ LOST, 72

// x0 = cells, x1 = counted, x2 = game, x3 = width, x4 = height. Return the status.
start:
    cursor  .req x19
    counted .req x20
    game    .req x21
    width   .req x22
    height  .req x23
    safe    .req x24

    stp     x29, x30, [sp, #-64]!
    mov     x29, sp
    stp     cursor, counted, [sp, #16]
    stp     game, width, [sp, #32]
    stp     height, safe, [sp, #48]
    mov     cursor, x0
    mov     counted, x1
    mov     game, x2
    mov     width, x3
    mov     height, x4

    add     x1, width, #2           // the stride
    madd    x9, height, x1, x1      // from the top border to the bottom one
    mov     x10, x1
    mov     w11, #BORDER
border:
    strb    w11, [cursor, x9]
    strb    w11, [cursor], #1
    subs    x10, x10, #1
    b.ne    border
    mov     x0, game
    bl      set_offsets

    mov     safe, #0
next:
    mov     x0, cursor
    mov     x1, counted
    mov     x2, width
    bl      start_row
    add     safe, safe, x0
    add     cursor, cursor, width
    add     cursor, cursor, #2
    add     counted, counted, width
    add     counted, counted, #1    // past the newline
    subs    height, height, #1
    b.ne    next

    stp     safe, xzr, [game, #SAFE_LEFT]
    mov     x0, game
    bl      game_status
    ldp     height, safe, [sp, #48]
    ldp     game, width, [sp, #32]
    ldp     cursor, counted, [sp, #16]
    ldp     x29, x30, [sp], #64
    ret
