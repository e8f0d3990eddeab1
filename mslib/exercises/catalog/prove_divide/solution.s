// w1: an index on the expert board, from 0 to 495. Leave w1 / 31 in w0.
mov     w2, #529                // 2**14 / 31, rounded up
mul     w0, w1, w2
lsr     w0, w0, #14
