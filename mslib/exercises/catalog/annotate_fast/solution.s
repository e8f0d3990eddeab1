// x0 = out, x1 = in.
annotate:
    stp     x29, x30, [sp, #-48]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    stp     x21, x22, [sp, #32]
    mov     x19, x0                 // this row of out
    mov     x20, x1                 // this row of in
    ldrb    w9, [x20]
    cbz     w9, done                // no rows
    mov     x21, #-1
measure:
    add     x21, x21, #1            // the width
    ldrb    w9, [x20, x21]
    tbnz    w9, #5, measure
    mov     x22, x19                // the row above: at first, a row of spaces in out
    bl      blank
each_row:
    add     x3, x20, x21
    ldrb    w9, [x3, #1]!           // the start of the next row, or the NUL
    cbnz    w9, ready
    bl      blank
    mov     x3, x19
ready:
    cbz     x21, end_of_row
    mov     x0, x19
    mov     x1, x22
    mov     x2, x20
    mov     x4, x21
    bl      slide_line
end_of_row:
    add     x19, x19, x21
    mov     w9, #'\n'
    strb    w9, [x19], #1
    mov     x22, x20
    add     x20, x20, x21
    ldrb    w9, [x20, #1]!
    cbnz    w9, each_row
done:
    strb    wzr, [x19]
    ldp     x21, x22, [sp, #32]
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #48
    ret

// Fill this row of out with spaces. The newline's place gets one too, so the width may be 0.
blank:
    mov     w9, #' '
    mov     x10, x21
1:  strb    w9, [x19, x10]
    subs    x10, x10, #1
    b.hs    1b
    ret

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
