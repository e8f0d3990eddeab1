    .text
// Turn the test's number, in x2, into its address, and go on to count_if.
    .global count_with_a_test
count_with_a_test:
    adr     x9, supplied_is_flag
    adr     x10, supplied_is_not_open
    cmp     x2, #0
    csel    x2, x9, x10, eq
    b       count_if

    .global supplied_is_flag
supplied_is_flag:
    cmp     w0, #'F'
    cset    w0, eq
    movk    x0, #0xbad, lsl #48     // only w0 is promised
    ret

    .global supplied_is_not_open
supplied_is_not_open:
    cmp     w0, #'9'
    cset    w0, hi
    movk    x0, #0xbad, lsl #48
    ret
