.equ MINE, 0x10
.equ FLAG, 0x20
.equ OPEN, 0x40
.equ SAFE_LEFT, 64
.equ LOST, 72

// x0 = cells, x1 = cell, x2 = game, x3 = work
reveal:
    ldrb    w9, [x0, x1]
    cbz     w9, zero
    cmp     w9, #FLAG
    b.hs    done
    orr     w10, w9, #OPEN
    strb    w10, [x0, x1]
    mov     x0, #1
    cmp     w9, #MINE
    b.lo    score
    str     x0, [x2, #LOST]
    ret
zero:
    stp     x29, x30, [sp, #-32]!   // only this path calls, so only it needs a frame
    mov     x29, sp
    str     x2, [sp, #16]
    bl      fill                    // a Game begins with its offsets: x2 serves as both
    ldr     x2, [sp, #16]
    ldp     x29, x30, [sp], #32
score:
    ldr     x9, [x2, #SAFE_LEFT]
    sub     x9, x9, x0
    str     x9, [x2, #SAFE_LEFT]
done:
    ret
