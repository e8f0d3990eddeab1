// x0 = offsets, x1 = stride.
set_offsets:
    // Your code: 11 to 16 instructions.
    ret
