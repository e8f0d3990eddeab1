// x0 = board, x1 = length. Return the number of mines in x0.
count_by_calls:
    stp     x29, x30, [sp, #-48]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    stp     x21, x22, [sp, #32]
    mov     x19, x0         // board
    mov     x20, x1         // length
    mov     x21, #0         // index
    mov     x22, #0         // total
again:
    mov     x0, x19
    mov     x1, x21
    bl      is_mine
    add     x22, x22, x0
    add     x21, x21, #1
    cmp     x21, x20
    b.lo    again
    mov     x0, x22
    ldp     x21, x22, [sp, #32]
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #48
    ret
