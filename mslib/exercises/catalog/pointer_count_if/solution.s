// x0 = cells, x1 = length, x2 = test. Return the count in x0.
count_if:
    stp     x29, x30, [sp, #-48]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    stp     x21, x22, [sp, #32]
    mov     x19, x0                 // the next cell
    mov     x20, x1                 // cells left
    mov     x21, x2                 // the test
    mov     x22, #0                 // the count
again:
    cbz     x20, done
    ldrb    w0, [x19], #1
    blr     x21
    add     x22, x22, w0, uxtw
    sub     x20, x20, #1
    b       again
done:
    mov     x0, x22
    ldp     x21, x22, [sp, #32]
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #48
    ret
