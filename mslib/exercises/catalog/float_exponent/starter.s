// s0 = chance. Return the power in w0.
power_of_two:
    // Your code: about 4 instructions.
    ret
