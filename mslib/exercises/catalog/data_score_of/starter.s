// x0 = records, x1 = n. Return the score in x0.
score_of:
    // Your code: about 3 instructions.
    ret
