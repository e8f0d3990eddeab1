// w0: an index. w1: a column, from 0 to 15.
and     w0, w0, #0xf0           // keep the row, and clear the old column
orr     w0, w0, w1
