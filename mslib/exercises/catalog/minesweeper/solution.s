// Minesweeper: the whole game.
//
// A cell is one byte, and is passed by its address. The grid always has room for the largest
// board and a border, so the stride never changes.

    .equ    LARGEST, 64
    .equ    STRIDE, LARGEST + 2
    .equ    COUNT, 0x0f
    .equ    MINE, 0x10
    .equ    FLAG, 0x20
    .equ    OPEN, 0x40
    .equ    BORDER, 0x80

    .section .rodata
offsets:
    .quad   -STRIDE - 1, -STRIDE, -STRIDE + 1, -1, 1, STRIDE - 1, STRIDE, STRIDE + 1
size_format:
    .asciz  "%ld %ld"
row_format:
    .asciz  "%64s"
move_format:
    .asciz  " %c %ld %ld"
off_text:
    .asciz  "off the board"
playing_text:
    .asciz  "playing"
won_text:
    .asciz  "won"
lost_text:
    .asciz  "lost"
usage_text:
    .ascii  "usage: minesweeper ROWS COLUMNS MINES SEED\n"
    .asciz  "ROWS and COLUMNS are 1 to 64, and there must be fewer MINES than cells.\n"

    .bss
    .balign 8
size:
    .space  16                      // rows, then columns
safe_left:
    .space  8                       // safe cells that are not open yet
lost:
    .space  8                       // not 0 once a mine has been opened
to_deal:
    .space  8                       // mines that wait for the first reveal
state:
    .space  8                       // the generator's
line:
    .space  LARGEST + 1             // one row as text, and its NUL
grid:
    .space  STRIDE * STRIDE

    .text
    .global main
main:
    stp     x29, x30, [sp, #-16]!
    mov     x29, sp
    cmp     w0, #1
    b.eq    main_read
    bl      take_arguments
    bl      clear_board
    b       main_play
main_read:
    adr     x0, size_format
    adr     x1, size
    add     x2, x1, #8
    bl      scanf
    bl      clear_board
    bl      read_board
main_play:
    bl      play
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
    mul     x10, x19, x20
    adr     x9, safe_left
    str     x10, [x9]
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
    mov     w10, #'H'
    tst     w9, #OPEN
    csel    w0, w10, w0, eq
    mov     w10, #'F'
    tst     w9, #FLAG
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
    adr     x10, safe_left
    ldr     x9, [x10]
    sub     x9, x9, #1
    str     x9, [x10]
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

// play() reads moves and answers them, until the input or the game ends.
// The frame holds a move: its row at sp + 16, its column at sp + 24, and its letter at sp + 32.
play:
    stp     x29, x30, [sp, #-48]!
    mov     x29, sp
play_move:
    adr     x0, move_format
    add     x1, sp, #32
    add     x2, sp, #16
    add     x3, sp, #24
    bl      scanf
    cmp     w0, #3
    b.ne    play_done
    ldp     x0, x1, [sp, #16]
    adr     x9, size
    ldp     x9, x10, [x9]
    cmp     x0, x9
    b.hs    play_off
    cmp     x1, x10
    b.hs    play_off
    bl      cell_at
    ldrb    w1, [sp, #32]
    bl      make_move
    bl      print_board
    adr     x0, lost_text
    adr     x9, lost
    ldr     x9, [x9]
    cbnz    x9, play_over
    adr     x0, won_text
    adr     x9, safe_left
    ldr     x9, [x9]
    cbz     x9, play_over
    adr     x0, playing_text
    bl      puts
    b       play_move
play_off:
    adr     x0, off_text
    bl      puts
    b       play_move
play_over:
    bl      puts
play_done:
    ldp     x29, x30, [sp], #48
    ret

// make_move(cell, letter) jumps to the function for that move, which returns in its place.
make_move:
    cmp     w1, #'f'
    b.eq    toggle_flag
    cmp     w1, #'c'
    b.eq    chord
    b       reveal

// open_cell(cell) opens it, if it is hidden. A zero then opens its neighbours, and a mine loses.
open_cell:
    ldrb    w9, [x0]
    cmp     w9, #FLAG
    b.hs    open_done               // flagged, open or border
    tst     w9, #MINE
    b.ne    open_mine
    orr     w10, w9, #OPEN
    strb    w10, [x0]
    adr     x10, safe_left
    ldr     x11, [x10]
    sub     x11, x11, #1
    str     x11, [x10]
    cbz     w9, open_around         // which returns in our place
open_done:
    ret
open_mine:
    adr     x10, lost
    str     x9, [x10]
    ret

// open_around(cell) calls open_cell on each of its neighbours.
// x19 cell, x20 which neighbour
open_around:
    stp     x29, x30, [sp, #-32]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    mov     x19, x0
    mov     x20, #0
around_neighbour:
    adr     x9, offsets
    ldr     x9, [x9, x20, lsl #3]
    add     x0, x19, x9
    bl      open_cell
    add     x20, x20, #1
    cmp     x20, #8
    b.lo    around_neighbour
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #32
    ret

// toggle_flag(cell) puts a flag on it or takes one off, unless it is open.
toggle_flag:
    ldrb    w9, [x0]
    tst     w9, #OPEN
    b.ne    toggle_done
    eor     w9, w9, #FLAG
    strb    w9, [x0]
toggle_done:
    ret

// chord(cell) opens its neighbours, if it is open and as many flags touch it as its number.
// x0 cell, w9 what its byte must then be, x10 offsets, x11 which neighbour
chord:
    mov     w9, #OPEN
    adr     x10, offsets
    mov     x11, #0
chord_neighbour:
    ldr     x12, [x10, x11, lsl #3]
    ldrb    w12, [x0, x12]
    tst     w12, #FLAG
    cinc    w9, w9, ne
    add     x11, x11, #1
    cmp     x11, #8
    b.lo    chord_neighbour
    ldrb    w12, [x0]
    cmp     w12, w9
    b.eq    open_around
    ret

// reveal(cell) opens it. If it is hidden and the mines are still to be dealt, it deals first.
reveal:
    ldrb    w9, [x0]
    adr     x10, to_deal
    ldr     x10, [x10]
    cbz     x10, open_cell
    cbnz    w9, open_cell           // before the deal, only a flag makes a byte more than 0
    stp     x29, x30, [sp, #-32]!
    mov     x29, sp
    str     x0, [sp, #16]
    bl      deal
    ldr     x0, [sp, #16]
    ldp     x29, x30, [sp], #32
    b       open_cell

// deal(clicked) lays the mines of to_deal on the other cells, and leaves to_deal at 0.
// x19 row, x20 column, x21 clicked, x22 cells left, x23 mines left, x24 this cell
deal:
    stp     x29, x30, [sp, #-64]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    stp     x21, x22, [sp, #32]
    stp     x23, x24, [sp, #48]
    mov     x21, x0
    adr     x9, safe_left
    ldr     x22, [x9]
    sub     x22, x22, #1
    adr     x9, to_deal
    ldr     x23, [x9]
    str     xzr, [x9]
    mov     x19, #0
deal_row:
    mov     x20, #0
deal_cell:
    mov     x0, x19
    mov     x1, x20
    bl      cell_at
    cmp     x0, x21
    b.eq    deal_next
    mov     x24, x0
    mov     x0, x22
    bl      below
    sub     x22, x22, #1
    cmp     x0, x23
    b.hs    deal_next
    mov     x0, x24
    bl      lay_mine
    sub     x23, x23, #1
    cbz     x23, deal_done          // by the last cell at the latest
deal_next:
    add     x20, x20, #1
    adr     x9, size
    ldr     x9, [x9, #8]
    cmp     x20, x9
    b.lo    deal_cell
    add     x19, x19, #1
    b       deal_row
deal_done:
    ldp     x23, x24, [sp, #48]
    ldp     x21, x22, [sp, #32]
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #64
    ret

// below(limit) returns a number from 0 to limit - 1, each equally likely. limit is at least 1.
// x19 limit
below:
    stp     x29, x30, [sp, #-32]!
    mov     x29, sp
    str     x19, [sp, #16]
    mov     x19, x0
below_again:
    bl      next_bits
    clz     x9, x19
    lsr     x0, x0, x9
    cmp     x0, x19
    b.hs    below_again
    ldr     x19, [sp, #16]
    ldp     x29, x30, [sp], #32
    ret

// next_bits() returns SplitMix64's next 64 bits, and moves its state on.
next_bits:
    adr     x10, state
    ldr     x0, [x10]
    ldr     x9, =0x9E3779B97F4A7C15
    add     x0, x0, x9
    str     x0, [x10]
    eor     x0, x0, x0, lsr #30
    ldr     x9, =0xBF58476D1CE4E5B9
    mul     x0, x0, x9
    eor     x0, x0, x0, lsr #27
    ldr     x9, =0x94D049BB133111EB
    mul     x0, x0, x9
    eor     x0, x0, x0, lsr #31
    ret

// take_arguments(argc, argv) fills in size, to_deal and state, or else ends the program.
// x19 argv, x20 rows, x21 columns
take_arguments:
    stp     x29, x30, [sp, #-48]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    str     x21, [sp, #32]
    cmp     w0, #5
    b.ne    refuse
    mov     x19, x1
    ldr     x0, [x19, #8]
    bl      number
    mov     x20, x0
    ldr     x0, [x19, #16]
    bl      number
    mov     x21, x0
    cmp     x20, #LARGEST
    b.hi    refuse
    cmp     x21, #LARGEST
    b.hi    refuse
    adr     x9, size
    stp     x20, x21, [x9]
    ldr     x0, [x19, #24]
    bl      number
    mul     x9, x20, x21
    cmp     x0, x9
    b.hs    refuse                  // a board with no rows or no columns ends here too
    adr     x9, to_deal
    str     x0, [x9]
    ldr     x0, [x19, #32]
    bl      number
    adr     x9, state
    str     x0, [x9]
    ldr     x21, [sp, #32]
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #48
    ret

// number(text) returns its value. If the text is no number, it ends the program.
// The frame holds the text at sp + 16, and where strtoul stopped at sp + 24.
number:
    stp     x29, x30, [sp, #-32]!
    mov     x29, sp
    str     x0, [sp, #16]
    add     x1, sp, #24
    mov     w2, #10
    bl      strtoul
    ldp     x9, x10, [sp, #16]
    cmp     x9, x10
    b.eq    refuse                  // no digits
    ldrb    w9, [x10]
    cbnz    w9, refuse              // something after them
    ldp     x29, x30, [sp], #32
    ret

// refuse() says how to start the program, and ends it with status 2.
refuse:
    mov     w0, #2                  // standard error
    adr     x1, usage_text
    bl      dprintf
    mov     w0, #2
    bl      exit
