// x0 = layout, x1 = width, x2 = height, x3 = row, x4 = col,
// x5 = rule, x6 = mines, x7 = the address of the state.
deal:
    // Your code: about 45 instructions. Start from your last answer.
    ret
