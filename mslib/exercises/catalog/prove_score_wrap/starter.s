// w1: the score, a byte. w2: how many cells the click opened, from 1 to 256.
subs    w1, w1, w2
cset    w0, eq                  // won?
and     w1, w1, #0xff           // the new score
