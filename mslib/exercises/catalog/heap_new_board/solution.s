// x0 = rows, x1 = columns. Return the block's address, or 0, in x0.
new_board:
    stp     x29, x30, [sp, #-32]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    mul     x19, x0, x1             // cells
    add     x0, x19, #1
    bl      malloc
    cbz     x0, done
    strb    wzr, [x0, x19]
    mov     w1, #'H'
    mov     x2, x19
    bl      memset                  // which returns the address that it was given
done:
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #32
    ret
