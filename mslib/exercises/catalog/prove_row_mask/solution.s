// w1, w2: two indices. Leave 1 in w0 if they are in the same row, and 0 if not.
eor     w3, w1, w2              // a 1 wherever they differ
tst     w3, #0xf0
cset    w0, eq
