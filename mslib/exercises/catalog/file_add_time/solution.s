    .section .rodata
name:   .asciz  "times.txt"
mode:   .asciz  "a"
format: .asciz  "%d\n"

    .text
// w0 = seconds.
add_time:
    stp     x29, x30, [sp, #-32]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    mov     w20, w0
    adr     x0, name
    adr     x1, mode
    bl      fopen
    mov     x19, x0                 // the file
    adr     x1, format
    mov     w2, w20
    bl      fprintf
    mov     x0, x19
    bl      fclose
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #32
    ret
