// x0 = layout, x1 = spaces, x2 = mines, x3 = the address of the state.
place_mines:
    stp     x29, x30, [sp, #-48]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    stp     x21, x22, [sp, #32]
    mov     x19, x0                 // the next byte of the layout
    mov     x20, x1                 // spaces left
    mov     x21, x2                 // mines left
    mov     x22, x3                 // state
next:
    cbz     x21, done
    ldrb    w9, [x19], #1
    cmp     w9, #' '
    b.ne    next
    mov     x0, x22
    mov     x1, x20
    bl      random_below
    sub     x20, x20, #1
    cmp     x0, x21
    b.hs    next
    mov     w9, #'*'
    strb    w9, [x19, #-1]
    sub     x21, x21, #1
    b       next
done:
    ldp     x21, x22, [sp, #32]
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #48
    ret
