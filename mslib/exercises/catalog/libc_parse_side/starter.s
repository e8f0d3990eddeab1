// x0 = text. Return the number, or 0, in x0.
parse_side:
    // Your code: about 14 instructions.
    ret
