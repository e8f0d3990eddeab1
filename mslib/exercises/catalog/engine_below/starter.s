// x0 = the address of the state, x1 = limit. Return a fair number below the limit.
random_below:
    // Your code: about 13 instructions.
    ret
