.equ MINE, 0x10
.equ BORDER, 0x80

// x0 = row, x1 = counted, x2 = width. Return how many of its cells are safe.
start_row:
    // Your code: about 15 instructions.
    ret
