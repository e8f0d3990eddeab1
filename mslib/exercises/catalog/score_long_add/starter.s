// x0 = total, x1 = extra, x2 = count. Return the last carry in x0.
add_long:
    // Your code: about 9 instructions.
    ret
