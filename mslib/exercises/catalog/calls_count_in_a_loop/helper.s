// is_mine(board, index): 1 if that byte is a mine, otherwise 0.
    .global is_mine
is_mine:
    ldrb    w0, [x0, x1]
    cmp     w0, #'*'
    cset    w0, eq
    ret
