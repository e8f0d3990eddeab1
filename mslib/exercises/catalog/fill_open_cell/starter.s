.equ FLAG, 0x20
.equ OPEN, 0x40

// x0 = cells, x1 = index. Open the cell if it is hidden. Return 1 if you did, else 0.
open_cell:
    // Your code: about 8 instructions.
    ret
