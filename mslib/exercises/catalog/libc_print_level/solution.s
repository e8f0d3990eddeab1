    .section .rodata
format:
    .asciz  "%d by %d, %d mines\n"

    .text
// w0 = rows, w1 = columns, w2 = mines.
describe:
    stp     x29, x30, [sp, #-16]!
    mov     x29, sp
    mov     w3, w2
    mov     w2, w1
    mov     w1, w0
    adr     x0, format
    bl      printf
    ldp     x29, x30, [sp], #16
    ret
