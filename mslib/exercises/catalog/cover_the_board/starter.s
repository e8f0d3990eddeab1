// x0 = out, x1 = board. Fill `out`, and return the number of safe cells in x0.
cover:
    // Your code: about 13 instructions.
    ret
