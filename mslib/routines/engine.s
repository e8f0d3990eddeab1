// A Minesweeper engine that allocates nothing: the caller supplies all of its memory.
//
// cells   (width + 2) * (height + 2) bytes: the board inside a border one cell thick.
//         Row r, column c is the cell with index (r + 1) * (width + 2) + c + 1.
// game    struct Game { long offsets[8]; long safe_left; long lost; }
// work    4 * width * height bytes for the fill. Nothing in it outlives a call.
//
// To begin, lay out the mines (deal.s), count them (any annotate) and call `start`.
// After that every move goes through `play`. The caller checks that a cell is on the board.

    // A cell's low four bits are its count. Any of the top three bits makes it inert,
    // so `cell < FLAG` asks "is it hidden?", and a hidden zero is the byte 0.
    .equ    MINE, 0x10
    .equ    FLAG, 0x20
    .equ    OPEN, 0x40
    .equ    BORDER, 0x80

    .equ    SAFE_LEFT, 64
    .equ    LOST, 72

    .text

// == start ==
// long start(u8 *cells, const char *counted, Game *game, long width, long height)
// `counted` is what annotate wrote. Every cell starts hidden. Returns as `play` does.
    .global start
start:
    cursor  .req x19
    counted .req x20
    game    .req x21
    width   .req x22
    height  .req x23
    safe    .req x24

    stp     x29, x30, [sp, #-64]!
    mov     x29, sp
    stp     cursor, counted, [sp, #16]
    stp     game, width, [sp, #32]
    stp     height, safe, [sp, #48]
    mov     cursor, x0
    mov     counted, x1
    mov     game, x2
    mov     width, x3
    mov     height, x4

    add     x1, width, #2               // the stride
    madd    x9, height, x1, x1          // from the top border to the bottom one
    mov     x10, x1
    mov     w11, #BORDER
.Lstart_border:
    strb    w11, [cursor, x9]
    strb    w11, [cursor], #1
    subs    x10, x10, #1
    b.ne    .Lstart_border
    mov     x0, game
    bl      set_offsets

    mov     safe, #0
.Lstart_next:
    mov     x0, cursor
    mov     x1, counted
    mov     x2, width
    bl      start_row
    add     safe, safe, x0
    add     cursor, cursor, width
    add     cursor, cursor, #2
    add     counted, counted, width
    add     counted, counted, #1        // past the newline
    subs    height, height, #1
    b.ne    .Lstart_next

    stp     safe, xzr, [game, #SAFE_LEFT]
    mov     x0, game
    bl      game_status
    ldp     height, safe, [sp, #48]
    ldp     game, width, [sp, #32]
    ldp     cursor, counted, [sp, #16]
    ldp     x29, x30, [sp], #64
    ret

    .unreq  cursor
    .unreq  counted
    .unreq  game
    .unreq  width
    .unreq  height
    .unreq  safe

// == set_offsets ==
// void set_offsets(long offsets[8], long stride)
// The distances from a cell to its neighbours, in reading order.
    .global set_offsets
set_offsets:
    neg     x10, x1                     // the row above
    sub     x9, x10, #1
    add     x11, x10, #1
    stp     x9, x10, [x0]
    mov     x12, #-1
    stp     x11, x12, [x0, #16]
    mov     x12, #1
    sub     x9, x1, #1                  // the row below
    add     x11, x1, #1
    stp     x12, x9, [x0, #32]
    stp     x1, x11, [x0, #48]
    ret

// == start_row ==
// long start_row(u8 *row, const char *counted, long width)
// Writes a border byte, `width` hidden cells and a border byte. Returns how many are safe.
    .global start_row
start_row:
    mov     w9, #BORDER
    mov     w10, #MINE
    mov     x11, #0
    strb    w9, [x0], #1
.Lrow_cell:
    ldrb    w12, [x1], #1
    cmp     w12, #'*'
    and     w12, w12, #0x0f             // a digit's value, and 0 for a space
    csel    w12, w10, w12, eq
    cinc    x11, x11, ne
    strb    w12, [x0], #1
    subs    x2, x2, #1
    b.ne    .Lrow_cell
    strb    w9, [x0]
    mov     x0, x11
    ret

// == play ==
// long play(u8 *cells, long cell, Game *game, u32 *work, long move)
// Move 0 reveals, 1 flags and 2 chords. Once the game is over no move changes anything.
// Returns the game's status.
    .global play
play:
    stp     x29, x30, [sp, #-64]!
    mov     x29, sp
    stp     x0, x1, [sp, #16]
    stp     x2, x3, [sp, #32]
    str     x4, [sp, #48]
    mov     x0, x2
    bl      game_status
    cbnz    x0, .Lplay_done
    ldp     x0, x1, [sp, #16]
    ldp     x2, x3, [sp, #32]
    ldr     x4, [sp, #48]
    cmp     x4, #1
    b.eq    .Lplay_flag
    b.hi    .Lplay_chord
    bl      reveal
    b       .Lplay_status
.Lplay_flag:
    bl      toggle_flag
    b       .Lplay_status
.Lplay_chord:
    bl      chord
.Lplay_status:
    ldr     x0, [sp, #32]
    bl      game_status
.Lplay_done:
    ldp     x29, x30, [sp], #64
    ret

// == game_status ==
// long game_status(const Game *game)
// Returns 0 while the game goes on, 1 for won and 2 for lost.
    .global game_status
game_status:
    ldp     x9, x10, [x0, #SAFE_LEFT]
    mov     x0, #2
    cbnz    x10, .Lstatus_done          // one chord can open a mine and the last safe cell
    cmp     x9, #0
    cset    x0, eq
.Lstatus_done:
    ret

// == toggle_flag ==
// void toggle_flag(u8 *cells, long cell)
    .global toggle_flag
toggle_flag:
    ldrb    w9, [x0, x1]
    cmp     w9, #OPEN
    b.hs    .Ltoggle_done
    eor     w9, w9, #FLAG
    strb    w9, [x0, x1]
.Ltoggle_done:
    ret

// == reveal ==
// void reveal(u8 *cells, long cell, Game *game, u32 *work)
// Does nothing to a flag, an open cell or the border.
    .global reveal
reveal:
    ldrb    w9, [x0, x1]
    cbz     w9, .Lreveal_zero
    cmp     w9, #FLAG
    b.hs    .Lreveal_done
    orr     w10, w9, #OPEN
    strb    w10, [x0, x1]
    mov     x0, #1
    cmp     w9, #MINE
    b.lo    .Lreveal_score
    str     x0, [x2, #LOST]
    ret
.Lreveal_zero:
    stp     x29, x30, [sp, #-32]!       // only this path calls, so only it needs a frame
    mov     x29, sp
    str     x2, [sp, #16]
    bl      fill                        // a Game begins with its offsets: x2 serves as both
    ldr     x2, [sp, #16]
    ldp     x29, x30, [sp], #32
.Lreveal_score:
    ldr     x9, [x2, #SAFE_LEFT]
    sub     x9, x9, x0
    str     x9, [x2, #SAFE_LEFT]
.Lreveal_done:
    ret

// == flags_around ==
// long flags_around(const u8 *cells, long cell, const long offsets[8])
    .global flags_around
flags_around:
    add     x9, x0, x1
    mov     x0, #0
    mov     x10, #0
.Lflags_next:
    ldr     x11, [x2, x10, lsl #3]
    ldrb    w11, [x9, x11]
    tst     w11, #FLAG
    cinc    x0, x0, ne
    add     x10, x10, #1
    cmp     x10, #8
    b.lo    .Lflags_next
    ret

// == chord ==
// void chord(u8 *cells, long cell, Game *game, u32 *work)
// If the cell is open and as many flags touch it as its count, reveals each neighbour.
    .global chord
chord:
    stp     x29, x30, [sp, #-64]!
    mov     x29, sp
    stp     x0, x1, [sp, #16]           // each call to reveal needs all four again
    stp     x2, x3, [sp, #32]
    str     x19, [sp, #48]
    bl      flags_around
    add     w9, w0, #OPEN               // the only byte that is open and has this count
    ldp     x0, x1, [sp, #16]
    ldrb    w10, [x0, x1]
    cmp     w9, w10
    b.ne    .Lchord_done
    mov     x19, #0
.Lchord_next:
    ldp     x0, x1, [sp, #16]
    ldp     x2, x3, [sp, #32]
    ldr     x9, [x2, x19, lsl #3]
    add     x1, x1, x9
    bl      reveal
    add     x19, x19, #1
    cmp     x19, #8
    b.lo    .Lchord_next
.Lchord_done:
    ldr     x19, [sp, #48]
    ldp     x29, x30, [sp], #64
    ret

// == fill ==
// long fill(u8 *cells, long start, const long offsets[8], u32 *work)
// As fill_queue.s, with the offsets held in registers and the neighbour loop unrolled.
    .macro  fill_visit offset
    add     x6, x1, \offset
    ldrb    w7, [x0, x6]
    cmp     w7, #FLAG
    b.hs    1f
    orr     w8, w7, #OPEN
    strb    w8, [x0, x6]
    add     x5, x5, #1
    cbnz    w7, 1f
    str     w6, [x4], #4
1:
    .endm

    .global fill
fill:
    ldp     x9, x10, [x2]
    ldp     x11, x12, [x2, #16]
    ldp     x13, x14, [x2, #32]
    ldp     x15, x2, [x2, #48]
    mov     w7, #OPEN
    strb    w7, [x0, x1]
    mov     x5, #1                      // cells opened
    mov     x4, x3                      // the queue runs from x3 up to x4
    str     w1, [x4], #4
.Lfill_next:
    ldr     w1, [x3], #4
    fill_visit x9
    fill_visit x10
    fill_visit x11
    fill_visit x12
    fill_visit x13
    fill_visit x14
    fill_visit x15
    fill_visit x2
    cmp     x3, x4
    b.ne    .Lfill_next
    mov     x0, x5
    ret
