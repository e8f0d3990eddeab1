.equ MINE, 0x10
.equ FLAG, 0x20
.equ OPEN, 0x40
.equ SAFE_LEFT, 64
.equ LOST, 72

// x0 = cells, x1 = cell, x2 = game, x3 = work
reveal:
    // Your code: about 20 instructions.
    ret
