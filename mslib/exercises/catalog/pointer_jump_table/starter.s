// x0 = index, x1 = key, x2 = stride. Return the new index in x0.
move:
    // Your code: about 13 instructions.
    ret
