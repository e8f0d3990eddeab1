count   .req x5
spot    .req x7

.macro look
    ldrb    w4, [x0, spot]
    cmp     w4, #'*'
    b.ne    1f
    add     count, count, #1
1:
.endm

// x0 = board, x1 = index, x2 = stride. Return the count in x0.
count_inner:
    mov     count, #0
    sub     spot, x1, x2        // the row above
    look
    sub     spot, spot, #1
    look
    add     spot, spot, #2
    look
    sub     spot, x1, #1        // this row
    look
    add     spot, x1, #1
    look
    add     spot, x1, x2        // the row below
    look
    sub     spot, spot, #1
    look
    add     spot, spot, #2
    look
    mov     x0, count
    ret
