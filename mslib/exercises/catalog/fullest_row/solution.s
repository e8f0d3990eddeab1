// x0 = board. Return the most mines that any one row holds, in x0.
fullest:
    mov     x4, #0          // the best so far
new_row:
    mov     x5, #0          // mines in this row
again:
    ldrb    w3, [x0], #1
    cbz     w3, done
    cmp     w3, #'*'
    b.ne    no_mine
    add     x5, x5, #1
no_mine:
    cmp     w3, #'\n'
    b.ne    again
    cmp     x5, x4
    b.ls    new_row
    mov     x4, x5
    b       new_row
done:
    mov     x0, x4
    ret
