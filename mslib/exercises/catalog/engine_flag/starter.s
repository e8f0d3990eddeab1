.equ FLAG, 0x20
.equ OPEN, 0x40

// x0 = cells, x1 = the index of a cell.
toggle_flag:
    // Your code: about 5 instructions.
    ret
