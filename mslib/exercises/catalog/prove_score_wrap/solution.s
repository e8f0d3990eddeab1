// w1: the score, a byte. w2: how many cells the click opened, from 1 to 256.
sub     w1, w1, w2
ands    w1, w1, #0xff           // the new score, and the flags that go with it
cset    w0, eq                  // won?
