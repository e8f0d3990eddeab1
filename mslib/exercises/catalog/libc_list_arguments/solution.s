    .global main
main:
    stp     x29, x30, [sp, #-32]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    mov     x19, x1                 // where we are in argv
again:
    ldr     x0, [x19, #8]!
    cbz     x0, done
    bl      puts
    b       again
done:
    mov     w0, #0
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #32
    ret
