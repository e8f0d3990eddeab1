    .section .rodata
answer:
    .asciz  "%ld cells\n"
usage:
    .asciz  "Give ROWS and COLUMNS, each from 1 to 64.\n"

    .text
    .global main
main:
    stp     x29, x30, [sp, #-32]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    cmp     w0, #3
    b.ne    refuse
    mov     x19, x1                 // argv
    ldr     x0, [x19, #8]
    bl      parse_side
    mov     x20, x0                 // rows
    ldr     x0, [x19, #16]
    bl      parse_side
    mul     x1, x20, x0             // 0 if either is bad
    cbz     x1, refuse
    adr     x0, answer
    bl      printf
    mov     w0, #0
    b       leave
refuse:
    adrp    x0, stderr
    ldr     x0, [x0, :lo12:stderr]
    adr     x1, usage
    bl      fprintf
    mov     w0, #2
leave:
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #32
    ret

parse_side:
    stp     x29, x30, [sp, #-32]!
    mov     x29, sp
    add     x1, sp, #16
    mov     w2, #10
    bl      strtol
    ldr     x9, [sp, #16]
    ldrb    w9, [x9]
    cbnz    w9, bad
    sub     x9, x0, #1
    cmp     x9, #64
    b.lo    done
bad:
    mov     x0, #0
done:
    ldp     x29, x30, [sp], #32
    ret
