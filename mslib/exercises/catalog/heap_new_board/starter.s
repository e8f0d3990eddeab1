// x0 = rows, x1 = columns. Return the block's address, or 0, in x0.
new_board:
    // Your code: about 14 instructions.
    ret
