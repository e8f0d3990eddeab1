// w1: an index on the expert board, from 0 to 495. Leave w1 / 31 in w0.
mov     w2, #265
mul     w0, w1, w2
lsr     w0, w0, #13
