.equ FLAG, 0x20
.equ OPEN, 0x40

// x0 = cells, x1 = start, x2 = offsets, x3 = work. Return how many cells you opened.
fill:
    // Your code: about 22 instructions.
    ret
