.macro add_mines base, offset       // v0 += the mines in the 16 bytes at base + offset
    ldr     q1, [\base, #\offset]
    uqsub   v1.16b, v1.16b, v7.16b
    add     v0.16b, v0.16b, v1.16b
.endm

// x0 = out, x1 = in.
annotate:
    mov     x2, #0                  // the stride
    mov     x3, #0                  // the length
find_stride:
    ldrb    w9, [x1, x2]
    cbz     w9, done                // no rows
    add     x2, x2, #1
    tbnz    w9, #5, find_stride
find_length:
    add     x3, x3, x2
    ldrb    w9, [x1, x3]
    cbnz    w9, find_length
    adr     x8, glyphs
    ld1     {v24.16b-v27.16b}, [x8]
    movi    v7.16b, #'*' - 1
    mov     x4, #0                  // the index
next:
    subs    x5, x4, x2              // the byte above
    b.ls    one_byte
    add     x7, x4, x2              // the byte below
    add     x9, x7, #16
    cmp     x9, x3
    b.hi    one_byte
    add     x5, x1, x5
    add     x6, x1, x4
    add     x7, x1, x7
    ldr     q0, [x6]
    add_mines x5, -1
    add_mines x5, 0
    add_mines x5, 1
    add_mines x6, -1
    add_mines x6, 1
    add_mines x7, -1
    add_mines x7, 0
    add_mines x7, 1
    tbl     v0.16b, {v24.16b-v27.16b}, v0.16b
    str     q0, [x0, x4]
    add     x4, x4, #16
    b       next
one_byte:
    ldrb    w10, [x1, x4]           // the key starts as the character
    mov     w11, #3                 // rows to go; x5 is the middle of the first
each_row:
    mov     x12, #-1
each_column:
    add     x6, x5, x12
    cmp     x6, x3
    b.hs    off_board
    ldrb    w9, [x1, x6]
    cmp     w9, #'*'
    cinc    w10, w10, eq
off_board:
    add     x12, x12, #1
    cmp     x12, #2
    b.ne    each_column
    add     x5, x5, x2
    subs    w11, w11, #1
    b.ne    each_row
    ldrb    w10, [x8, w10, uxtw]
    strb    w10, [x0, x4]
    add     x4, x4, #1
    cmp     x4, x3
    b.lo    next
done:
    strb    wzr, [x0, x3]
    ret
glyphs:
    .fill   32, 1, '\n'
    .ascii  " 12345678 "
    .fill   22, 1, '*'
