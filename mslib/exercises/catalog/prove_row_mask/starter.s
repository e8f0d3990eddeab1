// w1, w2: two indices. Leave 1 in w0 if they are in the same row, and 0 if not.
and     w3, w1, #0xf0
and     w4, w2, #0xf0
cmp     w3, w4
cset    w0, eq
