.macro count_column count, cell     // count = the mines above, in and below `cell`
    ldrb    w12, [x1], #1
    ldrb    w13, [x3], #1
    add     w12, w12, w13
    add     w12, w12, \cell
    ubfx    \count, w12, #1, #2
.endm

// x0 = out, x1 = above, x2 = here, x3 = below, x4 = width (at least 1).
slide_line:
    adr     x5, glyphs
    mov     w6, #0                  // left
    ldrb    w9, [x2], #1            // the middle cell's character
    count_column w7, w9             // middle
    b       test
slide:
    ldrb    w10, [x2], #1
    count_column w8, w10            // right
    add     w11, w6, w7
    add     w11, w11, w8
    add     w11, w11, w9            // the key
    ldrb    w11, [x5, w11, uxtw]
    strb    w11, [x0], #1
    mov     w6, w7
    mov     w7, w8
    mov     w9, w10
test:
    subs    x4, x4, #1
    b.ne    slide
    add     w11, w6, w7             // the last cell has no column on its right
    add     w11, w11, w9
    ldrb    w11, [x5, w11, uxtw]
    strb    w11, [x0]
    ret
glyphs:
    .space  32
    .ascii  " 12345678 **********"
