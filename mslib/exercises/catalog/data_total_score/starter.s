// x0 = records, x1 = count, w2 = limit. Return the total in x0.
total_score:
    // Your code: about 14 instructions.
    ret
