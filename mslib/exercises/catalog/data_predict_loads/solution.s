    .data
moves:
    .hword  -1, 6, 1

    .text
    adr     x9, moves
    ldrsh   x0, [x9]
    ldrh    w1, [x9]
    ldrsh   x2, [x9, #2]
// predict: x0 = -1
// predict: x1 = 65535
// predict: x2 = 6
