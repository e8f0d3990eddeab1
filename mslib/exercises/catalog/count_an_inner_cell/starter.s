// x0 = board, x1 = index, x2 = stride. Return the count in x0.
count_inner:
    // Your code: a macro, and about 18 lines.
    ret
