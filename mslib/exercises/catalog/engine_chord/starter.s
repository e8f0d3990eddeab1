.equ OPEN, 0x40

// x0 = cells, x1 = cell, x2 = game, x3 = work
chord:
    // Your code: about 22 instructions.
    ret
