// x0 = mines, x1 = hidden. Return the chance in d0.
safe_chance:
    // Your code: about 5 instructions.
    ret
