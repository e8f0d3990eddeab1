// x0 = number. Print its decimal digits on standard output.
print_number:
    sub     sp, sp, #32         // room for the digits
    add     x1, sp, #32
    mov     x2, #0              // digits so far
    mov     x9, #10
1:  udiv    x10, x0, x9
    msub    x11, x10, x9, x0
    add     w11, w11, #'0'
    strb    w11, [x1, #-1]!
    add     x2, x2, #1
    mov     x0, x10
    cbnz    x0, 1b
    mov     x0, #1
    mov     x8, #64             // write
    svc     #0
    add     sp, sp, #32
    ret
