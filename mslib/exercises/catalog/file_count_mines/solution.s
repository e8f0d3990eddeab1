    .section .rodata
mode:   .asciz  "r"
format: .asciz  "mines: %ld\n"
failed: .asciz  "cannot open the board"

    .text
    .global main
main:
    stp     x29, x30, [sp, #-32]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    ldr     x0, [x1, #8]
    adr     x1, mode
    bl      fopen
    cbz     x0, missing
    mov     x19, x0                 // the file
    mov     x20, #0                 // mines so far
again:
    mov     x0, x19
    bl      fgetc
    cmp     w0, #'*'
    cinc    x20, x20, eq
    cmp     w0, #-1
    b.ne    again
    mov     x0, x19
    bl      fclose
    adr     x0, format
    mov     x1, x20
    bl      printf
    mov     w0, #0
    b       leave
missing:
    adr     x0, failed
    bl      perror
    mov     w0, #1
leave:
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #32
    ret
