// x0 = out, x1 = board. Fill `out`, and return the number of safe cells in x0.
cover:
    mov     x5, #0          // safe cells so far
again:
    ldrb    w3, [x1], #1
    cbz     w3, done
    cmp     w3, #'\n'
    b.eq    store
    cmp     w3, #'*'
    b.eq    hide
    add     x5, x5, #1
hide:
    mov     w3, #'H'
store:
    strb    w3, [x0], #1
    b       again
done:
    strb    wzr, [x0]
    mov     x0, x5
    ret
