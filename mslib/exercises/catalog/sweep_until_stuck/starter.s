// solve(x0 = clues, x1 = how many) -> x0 = safe, x1 = mined
solve:
    // Your code: about 15 instructions.
    ret
