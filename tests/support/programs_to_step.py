"""Programs that the stepper's tests share."""

FIBONACCI = """fib:
    stp x29, x30, [sp, #-32]!
    stp x19, x20, [sp, #16]
    ldrb w2, [x1, x0]
    add w2, w2, #1
    strb w2, [x1, x0]
    cmp x0, #2
    b.lo done
    mov x19, x0
    sub x0, x19, #1
    bl fib
    mov x20, x0
    sub x0, x19, #2
    bl fib
    add x0, x0, x20
done:
    ldp x19, x20, [sp, #16]
    ldp x29, x30, [sp], #32
    ret
"""
"""It takes a number, and a buffer in which to tally its calls."""
