// w1: the clock. Leave w1 * 69069 + 2015 in w0, or 1 if that is 0.
ldr     w2, =69069
mul     w0, w1, w2
add     w0, w0, #2015           // so it is never 0
