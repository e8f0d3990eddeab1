// Dealing mines fairly from a seed, into memory that the caller supplies.
//
// layout  (width + 1) * height + 1 bytes: the text that annotate reads.
// state   8 bytes: the generator's state, which the caller sets to the seed.
//
// mslib.game.placement makes the same deals in Python, bit for bit.

    .text

// == deal ==
// long deal(char *layout, long width, long height, long row, long col,
//           long rule, long mines, u64 *state)
// The first click is at row, col. Rule 0 moves a mine that it hits, 1 keeps the cell
// clear, and 2 keeps its neighbours clear too. Returns 0, or -1 if the mines do not fit.
    .global deal
deal:
    stp     x29, x30, [sp, #-80]!
    mov     x29, sp
    stp     x0, x1, [sp, #16]           // every argument is needed after some call
    stp     x2, x3, [sp, #32]
    stp     x4, x5, [sp, #48]
    stp     x6, x7, [sp, #64]
    bl      blank_layout

    ldp     x0, x1, [sp, #16]
    ldp     x2, x3, [sp, #32]
    ldp     x4, x5, [sp, #48]
    ldr     x6, [sp, #64]
    mul     x9, x1, x2
    cmp     x6, x9
    b.hs    .Ldeal_too_many             // every rule needs one safe cell
    cbnz    x5, .Ldeal_keep_clear
    mov     x1, x9
    ldp     x2, x3, [sp, #64]
    bl      place_mines
    ldp     x0, x9, [sp, #16]
    ldr     x10, [sp, #40]
    ldr     x11, [sp, #48]
    add     x9, x9, #1
    madd    x1, x10, x9, x11
    bl      move_mine
    b       .Ldeal_dealt

.Ldeal_keep_clear:
    sub     x5, x5, #1                  // the reach: 0 or 1
    mov     w6, #'.'                    // not a space, so it gets no mine
    bl      paint
    ldr     x9, [sp, #24]
    ldr     x10, [sp, #32]
    mul     x9, x9, x10
    sub     x1, x9, x0
    ldp     x2, x3, [sp, #64]
    cmp     x2, x1
    b.hi    .Ldeal_too_many
    ldr     x0, [sp, #16]
    bl      place_mines
    ldp     x0, x1, [sp, #16]
    ldp     x2, x3, [sp, #32]
    ldp     x4, x5, [sp, #48]
    sub     x5, x5, #1
    mov     w6, #' '
    bl      paint
.Ldeal_dealt:
    mov     x0, #0
    b       .Ldeal_done
.Ldeal_too_many:
    mov     x0, #-1
.Ldeal_done:
    ldp     x29, x30, [sp], #80
    ret

// == blank_layout ==
// void blank_layout(char *layout, long width, long height)
// Rows of spaces, each ending in a newline, and then a NUL.
    .global blank_layout
blank_layout:
    mov     w9, #' '
    mov     w10, #10                    // newline
.Lblank_row:
    mov     x11, x1
.Lblank_cell:
    strb    w9, [x0], #1
    subs    x11, x11, #1
    b.ne    .Lblank_cell
    strb    w10, [x0], #1
    subs    x2, x2, #1
    b.ne    .Lblank_row
    strb    wzr, [x0]
    ret

// == next_random ==
// u64 next_random(u64 *state)
// SplitMix64: step a counter by an odd constant, then scramble a copy of it.
    .global next_random
next_random:
    ldr     x9, [x0]
    ldr     x10, =0x9e3779b97f4a7c15
    add     x9, x9, x10
    str     x9, [x0]
    eor     x9, x9, x9, lsr #30
    ldr     x10, =0xbf58476d1ce4e5b9
    mul     x9, x9, x10
    eor     x9, x9, x9, lsr #27
    ldr     x10, =0x94d049bb133111eb
    mul     x9, x9, x10
    eor     x0, x9, x9, lsr #31
    ret

// == random_below ==
// u64 random_below(u64 *state, u64 limit)
// Keeps as many top bits as `limit` has, and draws again if they make too large a number.
// A remainder would favour the small numbers. `limit` is at least 1.
    .global random_below
random_below:
    stp     x29, x30, [sp, #-32]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    mov     x19, x0
    mov     x20, x1
.Lbelow_draw:
    mov     x0, x19
    bl      next_random
    clz     x9, x20
    lsr     x0, x0, x9
    cmp     x0, x20
    b.hs    .Lbelow_draw
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #32
    ret

// == place_mines ==
// void place_mines(char *layout, long spaces, long mines, u64 *state)
// Selection sampling: each space in turn gets a mine with the chance mines left / spaces
// left. Every layout is equally likely, and one pass is enough however full the board is.
    .global place_mines
place_mines:
    cursor  .req x19
    spaces  .req x20
    mines   .req x21
    state   .req x22

    stp     x29, x30, [sp, #-48]!
    mov     x29, sp
    stp     cursor, spaces, [sp, #16]
    stp     mines, state, [sp, #32]
    mov     cursor, x0
    mov     spaces, x1
    mov     mines, x2
    mov     state, x3
.Lplace_next:
    cbz     mines, .Lplace_done
    ldrb    w9, [cursor], #1
    cmp     w9, #' '
    b.ne    .Lplace_next
    mov     x0, state
    mov     x1, spaces
    bl      random_below
    sub     spaces, spaces, #1
    cmp     x0, mines
    b.hs    .Lplace_next
    mov     w9, #'*'
    strb    w9, [cursor, #-1]
    sub     mines, mines, #1
    b       .Lplace_next
.Lplace_done:
    ldp     mines, state, [sp, #32]
    ldp     cursor, spaces, [sp, #16]
    ldp     x29, x30, [sp], #48
    ret

    .unreq  cursor
    .unreq  spaces
    .unreq  mines
    .unreq  state

// == move_mine ==
// void move_mine(char *layout, long clicked)
// Moves a mine at offset `clicked` to the first space. There is at least one space.
    .global move_mine
move_mine:
    ldrb    w9, [x0, x1]
    cmp     w9, #'*'
    b.ne    .Lmove_done
    mov     x10, x0
.Lmove_search:
    ldrb    w11, [x10], #1
    cmp     w11, #' '
    b.ne    .Lmove_search
    strb    w9, [x10, #-1]
    strb    w11, [x0, x1]               // only now, or the search could find this cell
.Lmove_done:
    ret

// == paint ==
// long paint(char *layout, long width, long height, long row, long col, long reach, char byte)
// Writes `byte` to every cell within `reach` rows and columns of row, col.
// Returns how many cells that is.
    .global paint
paint:
    top     .req x9
    bottom  .req x10
    left    .req x11
    right   .req x12
    line    .req x13
    column  .req x14
    painted .req x15

    subs    top, x3, x5
    csel    top, top, xzr, gt
    subs    left, x4, x5
    csel    left, left, xzr, gt
    add     x5, x5, #1                  // bottom and right lie one past the square
    add     bottom, x3, x5
    cmp     bottom, x2
    csel    bottom, bottom, x2, lt
    add     right, x4, x5
    cmp     right, x1
    csel    right, right, x1, lt
    add     x1, x1, #1                  // the stride
    mov     painted, #0
.Lpaint_row:
    madd    line, top, x1, x0
    mov     column, left
.Lpaint_cell:
    strb    w6, [line, column]
    add     painted, painted, #1
    add     column, column, #1
    cmp     column, right
    b.lt    .Lpaint_cell
    add     top, top, #1
    cmp     top, bottom
    b.lt    .Lpaint_row
    mov     x0, painted
    ret

    .unreq  top
    .unreq  bottom
    .unreq  left
    .unreq  right
    .unreq  line
    .unreq  column
    .unreq  painted
