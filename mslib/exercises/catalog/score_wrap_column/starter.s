// x0 = column, x1 = width. Return the wrapped column in x0.
wrap:
    // Your code: about 6 instructions.
    ret
