mov     w1, #0xfffffff9     // an offset, but which?
mov     w2, #0
sub     w2, w2, w1          // 0 - w1
add     w3, w1, #9          // that step, from index 9
// predict: w2 = 7
// predict: w3 = 2
