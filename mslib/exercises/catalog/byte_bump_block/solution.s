// x0: the board, w1: the cell that holds a mine.
bump_block:
    and     w5, w1, #0xf0
    sub     w5, w5, #16             // the row above
    and     w1, w1, #0x0f           // the column
    mov     w6, #3                  // rows to go
each_row:
    add     w3, w5, w1
    sub     w3, w3, #1
    mov     w7, #3                  // cells to go
each_cell:
    and     w8, w3, #0xf0
    cmp     w8, w5
    b.ne    next_cell               // off the board
    ldrb    w4, [x0, w3, uxtw]
    cmp     w4, #9
    b.hs    next_cell               // a mine, or the dead area
    add     w4, w4, #1
    strb    w4, [x0, w3, uxtw]
next_cell:
    add     w3, w3, #1
    subs    w7, w7, #1
    b.ne    each_cell
    add     w5, w5, #16
    subs    w6, w6, #1
    b.ne    each_row
    ret
