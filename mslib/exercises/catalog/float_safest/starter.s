// x0 = chances, x1 = count, which may be 0. Return the index in x0.
safest:
    // Your code: about 14 instructions.
    ret
