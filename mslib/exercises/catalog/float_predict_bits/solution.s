    fmov    s0, #0.5
    fmov    w0, s0
    lsr     w1, w0, #23             // the sign and the exponent
    fmov    s1, #-1.5
    fmov    w2, s1
// predict: w1 = 126
// predict: w2 = 0xbfc00000
