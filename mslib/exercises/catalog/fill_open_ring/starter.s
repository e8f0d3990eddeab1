.equ FLAG, 0x20
.equ OPEN, 0x40

// x0 = cells, x1 = index, x2 = offsets. Open the hidden neighbours. Return how many.
open_ring:
    // Your code: about 14 instructions.
    ret
