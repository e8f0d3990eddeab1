    .text
// Print the string that new_board returns, and free it.
    .global show_new_board
show_new_board:
    stp     x29, x30, [sp, #-32]!
    mov     x29, sp
    bl      new_board
    str     x0, [sp, #16]
    adr     x9, supplied_no_room
    cmp     x0, #0
    csel    x0, x9, x0, eq
    bl      puts
    ldr     x0, [sp, #16]
    bl      free
    ldp     x29, x30, [sp], #32
    ret

    .section .rodata
supplied_no_room:
    .asciz  "no room"
