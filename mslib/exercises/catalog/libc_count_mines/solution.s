    .section .rodata
format:
    .asciz  "mines: %ld\n"

    .text
    .global main
main:
    stp     x29, x30, [sp, #-32]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    mov     x19, #0                 // mines so far
again:
    bl      getchar
    cmp     w0, #'*'
    cinc    x19, x19, eq
    cmp     w0, #-1
    b.ne    again
    adr     x0, format
    mov     x1, x19
    bl      printf
    mov     w0, #0
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #32
    ret
