// x0 = ways, x1 = is_mine, x2 = count. Return the chance in d0.
mine_chance:
    // Your code: about 11 instructions.
    ret
