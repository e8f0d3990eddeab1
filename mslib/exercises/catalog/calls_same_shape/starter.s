// x0 = first, x1 = second. Return 1 or 0 in x0.
same_shape:
    // Your code: about 16 instructions.
    ret
