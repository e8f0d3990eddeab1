// x0 = layout, x1 = width, x2 = height, x3 = row, x4 = col, x5 = reach, w6 = byte.
// Return how many cells you painted.
paint:
    // Your code: about 20 instructions.
    ret
