// x0 = text. Return the number, or 0, in x0.
parse_side:
    stp     x29, x30, [sp, #-32]!
    mov     x29, sp
    add     x1, sp, #16
    mov     w2, #10
    bl      strtol
    ldr     x9, [sp, #16]           // where it stopped
    ldrb    w9, [x9]
    cbnz    w9, bad
    sub     x9, x0, #1              // 1 to 64 becomes 0 to 63
    cmp     x9, #64
    b.lo    done
bad:
    mov     x0, #0
done:
    ldp     x29, x30, [sp], #32
    ret
