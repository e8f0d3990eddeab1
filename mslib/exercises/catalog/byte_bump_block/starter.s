// x0: the board, w1: the cell that holds a mine.
bump_block:
    // Your code: about 22 instructions.
    ret
