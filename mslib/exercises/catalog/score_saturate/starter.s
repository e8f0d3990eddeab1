// w0 = total, w1 = points. Return the new total in w0.
add_score:
    // Your code: about 6 instructions.
    ret
