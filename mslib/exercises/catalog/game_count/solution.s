// Minesweeper, stage 3: the counts.
//
// A cell is one byte, and is passed by its address. The grid always has room for the largest
// board and a border, so the stride never changes.

    .equ    LARGEST, 64
    .equ    STRIDE, LARGEST + 2
    .equ    COUNT, 0x0f
    .equ    MINE, 0x10
    .equ    BORDER, 0x80

    .section .rodata
offsets:
    .quad   -STRIDE - 1, -STRIDE, -STRIDE + 1, -1, 1, STRIDE - 1, STRIDE, STRIDE + 1
size_format:
    .asciz  "%ld %ld"
row_format:
    .asciz  "%64s"

    .bss
    .balign 8
size:
    .space  16                      // rows, then columns
line:
    .space  LARGEST + 1             // one row as text, and its NUL
grid:
    .space  STRIDE * STRIDE

    .text
    .global main
main:
    stp     x29, x30, [sp, #-16]!
    mov     x29, sp
    adr     x0, size_format
    adr     x1, size
    add     x2, x1, #8
    bl      scanf
    bl      clear_board
    bl      read_board
    bl      print_board
    mov     w0, #0
    ldp     x29, x30, [sp], #16
    ret

// cell_at(row, column) returns the cell's address. Both count from 0.
cell_at:
    mov     x9, #STRIDE
    madd    x0, x0, x9, x1
    adr     x9, grid + STRIDE + 1
    add     x0, x9, x0
    ret

// clear_board() makes a board of hidden zeros, with border all round it.
// x19 rows still to clear, x20 columns
clear_board:
    stp     x29, x30, [sp, #-32]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    adr     x9, size
    ldp     x19, x20, [x9]
    adr     x0, grid
    mov     w1, #BORDER
    mov     x2, #STRIDE * STRIDE
    bl      memset
clear_row:
    sub     x19, x19, #1
    mov     x0, x19
    mov     x1, #0
    bl      cell_at
    mov     w1, #0
    mov     x2, x20
    bl      memset
    cbnz    x19, clear_row
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #32
    ret

// print_board() prints each cell's symbol, a row to a line.
// x19 row, x20 column, x21 rows, x22 columns
print_board:
    stp     x29, x30, [sp, #-48]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    stp     x21, x22, [sp, #32]
    adr     x9, size
    ldp     x21, x22, [x9]
    mov     x19, #0
print_row:
    mov     x20, #0
print_cell:
    mov     x0, x19
    mov     x1, x20
    bl      cell_at
    bl      symbol
    adr     x9, line
    strb    w0, [x9, x20]
    add     x20, x20, #1
    cmp     x20, x22
    b.lo    print_cell
    adr     x0, line                // no row is longer than another, so a NUL follows
    bl      puts
    add     x19, x19, #1
    cmp     x19, x21
    b.lo    print_row
    ldp     x21, x22, [sp, #32]
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #48
    ret

// symbol(cell) returns the character to print for it.
symbol:
    ldrb    w9, [x0]
    and     w0, w9, #COUNT
    add     w0, w0, #'0'
    mov     w10, #'*'
    tst     w9, #MINE
    csel    w0, w10, w0, ne
    ret

// read_board() reads the rows of `*` and `.`, and lays a mine for each `*`.
// x19 row, x20 column, x21 rows, x22 columns
read_board:
    stp     x29, x30, [sp, #-48]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    stp     x21, x22, [sp, #32]
    adr     x9, size
    ldp     x21, x22, [x9]
    mov     x19, #0
read_row:
    adr     x0, row_format
    adr     x1, line
    bl      scanf
    mov     x20, #0
read_cell:
    adr     x9, line
    ldrb    w9, [x9, x20]
    cmp     w9, #'*'
    b.ne    read_next
    mov     x0, x19
    mov     x1, x20
    bl      cell_at
    bl      lay_mine
read_next:
    add     x20, x20, #1
    cmp     x20, x22
    b.lo    read_cell
    add     x19, x19, #1
    cmp     x19, x21
    b.lo    read_row
    ldp     x21, x22, [sp, #32]
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #48
    ret

// lay_mine(cell) makes it a mine, and adds 1 to the count of each neighbour. That does no harm to
// a mine or the border, since a count never passes 8.
// x0 cell, x10 offsets, x11 which neighbour, x12 its offset
lay_mine:
    ldrb    w9, [x0]
    orr     w9, w9, #MINE
    strb    w9, [x0]
    adr     x10, offsets
    mov     x11, #0
lay_neighbour:
    ldr     x12, [x10, x11, lsl #3]
    ldrb    w9, [x0, x12]
    add     w9, w9, #1
    strb    w9, [x0, x12]
    add     x11, x11, #1
    cmp     x11, #8
    b.lo    lay_neighbour
    ret
