    .bss
.Lsupplied_byte:
    .space  1

    .text
// The next byte of the input in w0, or -1 at its end.
    .global next_byte
next_byte:
    mov     x0, #0
    adr     x1, .Lsupplied_byte
    mov     x2, #1
    mov     x8, #63
    svc     #0
    cmp     x0, #0
    ldrb    w0, [x1]
    csinv   w0, w0, wzr, gt
    ret
