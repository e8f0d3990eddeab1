// x0 = grid, x1 = length, x2 = eight offsets of 8 bytes each.
scatter_all:
    // Your code: about 19 instructions.
    ret
