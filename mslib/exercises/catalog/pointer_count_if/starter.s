// x0 = cells, x1 = length, x2 = test. Return the count in x0.
count_if:
    // Your code: about 19 instructions.
    ret
