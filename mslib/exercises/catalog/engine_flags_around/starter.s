.equ FLAG, 0x20

// x0 = cells, x1 = the index of a cell, x2 = offsets. Return the number of flags that touch it.
flags_around:
    // Your code: about 10 instructions.
    ret
