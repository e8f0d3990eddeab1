// s0 = chance. Return the power in w0.
power_of_two:
    fmov    w0, s0
    lsr     w0, w0, #23
    sub     w0, w0, #127
    ret
