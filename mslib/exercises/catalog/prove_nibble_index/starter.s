// w0: an index. w1: a column, from 0 to 15.
orr     w0, w0, w1
