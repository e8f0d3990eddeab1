.equ BORDER, 0x80
.equ SAFE_LEFT, 64
.equ LOST, 72

// x0 = cells, x1 = counted, x2 = game, x3 = width, x4 = height. Return the status.
start:
    // Your code: about 40 instructions.
    ret
