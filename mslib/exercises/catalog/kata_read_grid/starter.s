// x0 = grid, x1 = rows, x2 = columns.
read_grid:
    // Your code: about 24 instructions.
    ret
