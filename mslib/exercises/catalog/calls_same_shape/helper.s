// measure(board, sizes): sizes[0] = width, sizes[1] = height.
    .global measure
measure:
    stp     x19, x20, [sp, #-16]!
    mov     x19, #0             // cells since the last newline
    mov     x20, #0             // rows
    str     xzr, [x1]
.Lmeasure_byte:
    ldrb    w2, [x0], #1
    cbz     w2, .Lmeasure_done
    cmp     w2, #'\n'
    b.eq    .Lmeasure_row
    add     x19, x19, #1
    b       .Lmeasure_byte
.Lmeasure_row:
    str     x19, [x1]
    mov     x19, #0
    add     x20, x20, #1
    b       .Lmeasure_byte
.Lmeasure_done:
    str     x20, [x1, #8]
    ldp     x19, x20, [sp], #16
    ret
