// x0 = layout, x1 = width, x2 = height.
blank_layout:
    // Your code: about 10 instructions.
    ret
