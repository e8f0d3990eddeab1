    .section .rodata
format:
    .asciz  "cell %ld: %.1f%%\n"
none:
    .asciz  "impossible"

    .text
// x0 = ways, x1 = count, d0 = total.
print_chances:
    fcmp    d0, #0.0
    b.ne    possible
    adr     x0, none
    b       puts                    // which returns to our caller
possible:
    stp     x29, x30, [sp, #-48]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    str     x21, [sp, #32]
    str     d8, [sp, #40]
    mov     x19, x0                 // ways
    mov     x20, x1                 // count
    mov     x21, #0                 // the cell
    fmov    d8, d0                  // total
again:
    ldr     d0, [x19, x21, lsl #3]
    fdiv    d0, d0, d8
    mov     x9, #100
    scvtf   d1, x9
    fmul    d0, d0, d1
    adr     x0, format
    mov     x1, x21
    bl      printf
    add     x21, x21, #1
    cmp     x21, x20
    b.ne    again
    ldr     d8, [sp, #40]
    ldr     x21, [sp, #32]
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #48
    ret
