.macro add_mines base, offset       // v0 += the mines in the 16 bytes at base + offset
    ldr     q1, [\base, #\offset]
    uqsub   v1.16b, v1.16b, v7.16b
    add     v0.16b, v0.16b, v1.16b
.endm

// x0 = out, x1 = board, x2 = width, at least 16. Annotate row 2 of the 4.
annotate_row:
    movi    v7.16b, #'*' - 1
    adr     x3, glyphs
    ld1     {v24.16b-v27.16b}, [x3]
    add     x3, x2, #1              // the stride
    add     x1, x1, x3              // row 1
    sub     x2, x2, #16             // the column of the last vector
    mov     x4, #0
next:
    add     x5, x1, x4
    add     x6, x5, x3
    add     x7, x6, x3
    ldr     q0, [x6]
    add_mines x5, -1
    add_mines x5, 0
    add_mines x5, 1
    add_mines x6, -1                // a space adds nothing to its own count: skip the middle
    add_mines x6, 1
    add_mines x7, -1
    add_mines x7, 0
    add_mines x7, 1
    tbl     v0.16b, {v24.16b-v27.16b}, v0.16b
    str     q0, [x0, x4]
    cmp     x4, x2
    b.eq    done
    add     x4, x4, #16
    cmp     x4, x2
    csel    x4, x4, x2, lo
    b       next
done:
    ret
glyphs:
    .space  32
    .ascii  " 12345678 **********************"
