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
    // Your code: about 25 lines.
    ret
glyphs:
    .space  32
    .ascii  " 12345678 **********************"
