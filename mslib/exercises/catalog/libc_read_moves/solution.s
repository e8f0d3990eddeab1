    .section .rodata
move:
    .asciz  " %c %ld %ld"
answer:
    .asciz  "%c at %ld\n"

    .text
    .global main
main:
    stp     x29, x30, [sp, #-48]!   // the row at 16, the column at 24, the letter at 32
    mov     x29, sp
again:
    adr     x0, move
    add     x1, sp, #32
    add     x2, sp, #16
    add     x3, sp, #24
    bl      scanf
    cmp     w0, #3
    b.ne    done
    adr     x0, answer
    ldrb    w1, [sp, #32]
    ldp     x9, x10, [sp, #16]
    add     x9, x9, x9, lsl #3
    add     x2, x9, x10
    bl      printf
    b       again
done:
    mov     w0, #0
    ldp     x29, x30, [sp], #48
    ret
