// x0 = board, x1 = length. Return the number of mines in x0.
count_by_calls:
    // Your code: about 19 instructions.
    ret
