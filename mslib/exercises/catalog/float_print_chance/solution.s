    .section .rodata
format:
    .asciz  "cell %ld: %.1f%%\n"

    .text
// x0 = index, d0 = chance.
print_chance:
    stp     x29, x30, [sp, #-16]!
    mov     x29, sp
    mov     x9, #100
    scvtf   d1, x9
    fmul    d0, d0, d1
    mov     x1, x0
    adr     x0, format
    bl      printf
    ldp     x29, x30, [sp], #16
    ret
