// x0 = board. Return the most mines that any one row holds, in x0.
fullest:
    // Your code: about 14 instructions.
    ret
