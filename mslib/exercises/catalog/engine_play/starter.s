// x0 = cells, x1 = cell, x2 = game, x3 = work, x4 = move. Return the status.
play:
    // Your code: about 22 instructions.
    ret
