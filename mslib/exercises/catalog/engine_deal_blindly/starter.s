// x0 = layout, x1 = width, x2 = height, x3 = row, x4 = col,
// x5 = rule (always 0 here), x6 = mines, x7 = the address of the state.
deal:
    // Your code: about 23 instructions.
    ret
