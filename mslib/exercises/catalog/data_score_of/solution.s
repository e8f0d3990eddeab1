// x0 = records, x1 = n. Return the score in x0.
score_of:
    add     x0, x0, x1, lsl #3
    ldrsh   x0, [x0, #4]
    ret
