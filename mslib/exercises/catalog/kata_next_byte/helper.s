    .text
// Prints what next_byte returns, up to the first -1.
    .global _start
_start:
    sub     sp, sp, #16
.Lsupplied_again:
    bl      next_byte
    cmn     w0, #1
    b.eq    .Lsupplied_end
    strb    w0, [sp]
    mov     x0, #1
    mov     x1, sp
    mov     x2, #1
    mov     x8, #64
    svc     #0
    b       .Lsupplied_again
.Lsupplied_end:
    mov     x0, #0
    mov     x8, #93
    svc     #0
