// x0 = mines, x1 = hidden, which is at least 1. Return the percentage in x0.
percent:
    // Your code: about 16 instructions.
    ret
