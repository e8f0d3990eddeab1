// x0 = layout, x1 = spaces, x2 = mines, x3 = the address of the state.
place_mines:
    // Your code: about 25 instructions.
    ret
