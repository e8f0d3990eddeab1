// x0 = cells, x1 = rows, x2 = columns.
print_grid:
    // Your code: about 20 instructions.
    ret
