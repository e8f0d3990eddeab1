// x0 = layout, x1 = the index of the clicked cell.
move_mine:
    // Your code: about 9 instructions.
    ret
