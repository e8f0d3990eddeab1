// The kata: reads boards from standard input, and prints each with its counts.
    .equ    CHUNK, 256

    .section .rodata
heading:
    .ascii  "\nField #"
colon:
    .ascii  ":\n"

    .bss
progress:
    .space  16
offsets:
    .space  64
chunk:
    .space  CHUNK
grid:
    .space  100 * 101

number  .req x19
rows    .req x20
columns .req x21
length  .req x22

    .text
    .global _start
_start:
    mov     number, #0
next_board:
    bl      read_number
    mov     rows, x0
    bl      read_number
    mov     columns, x0
    cbz     rows, finish

    adr     x0, grid
    mov     x1, rows
    mov     x2, columns
    bl      read_grid
    adr     x0, offsets
    add     x1, columns, #1     // the stride
    mul     length, rows, x1
    bl      build_offsets
    adr     x0, grid
    mov     x1, length
    adr     x2, offsets
    bl      scatter_all
    adr     x0, grid
    mov     x1, length
    bl      format_field

    adr     x0, heading
    mov     x1, #8
    cbnz    number, 1f
    add     x0, x0, #1          // no blank line before the first
    mov     x1, #7
1:  bl      print
    add     number, number, #1
    mov     x0, number
    bl      print_number
    adr     x0, colon
    mov     x1, #2
    bl      print
    adr     x0, grid
    mov     x1, length
    bl      print
    b       next_board
finish:
    mov     x0, #0
    mov     x8, #93             // exit
    svc     #0

// ---- Read

// Returns the next byte of the input in w0, or -1 at its end.
next_byte:
    adr     x9, progress
    ldp     x10, x11, [x9]      // bytes handed out, and bytes in the chunk
    adr     x1, chunk
    cmp     x10, x11
    b.lo    hand_out
    mov     x0, #0
    mov     x2, #CHUNK
    mov     x8, #63             // read
    svc     #0
    cmp     x0, #0
    b.le    no_more
    mov     x10, #0
    mov     x11, x0
hand_out:
    ldrb    w0, [x1, x10]
    add     x10, x10, #1
    stp     x10, x11, [x9]
    ret
no_more:
    mov     w0, #-1
    ret

// Returns the next number of the input in x0.
read_number:
    stp     x29, x30, [sp, #-32]!
    mov     x29, sp
    str     x19, [sp, #16]
    mov     w19, #0
1:  bl      next_byte
    cmp     w0, #' '
    b.ls    1b
2:  sub     w0, w0, #'0'
    cmp     w0, #9
    b.hi    3f
    add     w0, w0, w19, lsl #1
    add     w19, w0, w19, lsl #3
    bl      next_byte
    b       2b
3:  mov     w0, w19
    ldr     x19, [sp, #16]
    ldp     x29, x30, [sp], #32
    ret

// x0 = grid, x1 = rows, x2 = columns.
read_grid:
    stp     x29, x30, [sp, #-48]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    stp     x21, x22, [sp, #32]
    mov     x19, x0             // where the next byte goes
    mov     x20, x1             // rows to go
    mov     x21, x2
read_row:
    mov     x22, x21            // cells to go in this row
read_cell:
    bl      next_byte
    cmp     w0, #' '
    b.ls    read_cell           // white space
    mov     w9, #16
    cmp     w0, #'*'
    csel    w9, w9, wzr, eq
    strb    w9, [x19], #1
    subs    x22, x22, #1
    b.ne    read_cell
    mov     w9, #32
    strb    w9, [x19], #1
    subs    x20, x20, #1
    b.ne    read_row
    ldp     x21, x22, [sp, #32]
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #48
    ret

// ---- Count

// x0 = offsets, x1 = stride.
build_offsets:
    neg     x9, x1          // the row above
    sub     x10, x9, #1
    str     x10, [x0]
    str     x9, [x0, #8]
    add     x10, x9, #1
    str     x10, [x0, #16]
    mov     x10, #-1        // this row
    str     x10, [x0, #24]
    mov     x10, #1
    str     x10, [x0, #32]
    sub     x10, x1, #1     // the row below
    str     x10, [x0, #40]
    str     x1, [x0, #48]
    add     x10, x1, #1
    str     x10, [x0, #56]
    ret

// x0 = grid, x1 = length, x2 = offsets.
scatter_all:
    mov     x3, #0              // the index
scatter_cell:
    ldrb    w9, [x0, x3]
    sub     w9, w9, #16
    cmp     w9, #8
    b.hi    scatter_next        // unsigned: only 16 to 24 get past
    mov     x4, #0              // how far along the table
scatter_offset:
    ldr     x10, [x2, x4]
    add     x10, x3, x10
    cmp     x10, x1
    b.hs    scatter_skip
    ldrb    w11, [x0, x10]
    add     w11, w11, #1
    strb    w11, [x0, x10]
scatter_skip:
    add     x4, x4, #8
    cmp     x4, #64
    b.lo    scatter_offset
scatter_next:
    add     x3, x3, #1
    cmp     x3, x1
    b.lo    scatter_cell
    ret

// ---- Format and print

// x0 = grid, x1 = length.
format_field:
    mov     w11, #'*'
    mov     w12, #'\n'
1:  ldrb    w9, [x0]
    add     w10, w9, #'0'
    cmp     w9, #16
    csel    w10, w11, w10, hs
    cmp     w9, #32
    csel    w10, w12, w10, hs
    strb    w10, [x0], #1
    subs    x1, x1, #1
    b.ne    1b
    ret

// x0 = text, x1 = length.
print:
    mov     x2, x1
    mov     x1, x0
    mov     x8, #64             // write
1:  mov     x0, #1
    svc     #0
    cmp     x0, #0
    b.le    2f
    add     x1, x1, x0
    subs    x2, x2, x0
    b.ne    1b
2:  ret

// x0 = number.
print_number:
    sub     sp, sp, #32         // room for the digits
    add     x1, sp, #32
    mov     x2, #0              // digits so far
    mov     x9, #10
1:  udiv    x10, x0, x9
    msub    x11, x10, x9, x0
    add     w11, w11, #'0'
    strb    w11, [x1, #-1]!
    add     x2, x2, #1
    mov     x0, x10
    cbnz    x0, 1b
    mov     x0, #1
    mov     x8, #64             // write
    svc     #0
    add     sp, sp, #32
    ret
