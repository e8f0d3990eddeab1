index   .req x3
char    .req w4
count   .req w5
spot    .req x7

.macro look
    cmp     spot, x2
    b.hs    1f                  // off either end
    ldrb    w6, [x1, spot]
    cmp     w6, #'*'
    b.ne    1f
    add     count, count, #1
1:
.endm

// x0 = out, x1 = line, x2 = length.
annotate_line:
    mov     index, #0
next:
    ldrb    char, [x1, index]
    cmp     char, #' '
    b.ne    store
    mov     count, #0
    sub     spot, index, #1
    look
    add     spot, index, #1
    look
    cbz     count, store
    add     char, count, #'0'
store:
    strb    char, [x0, index]
    add     index, index, #1
    cmp     index, x2
    b.lo    next
    ret
