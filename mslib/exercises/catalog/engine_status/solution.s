.equ SAFE_LEFT, 64
.equ LOST, 72

// x0 = game. Return 0 for playing, 1 for won and 2 for lost.
game_status:
    ldp     x9, x10, [x0, #SAFE_LEFT]
    mov     x0, #2
    cbnz    x10, done               // one chord can open a mine and the last safe cell
    cmp     x9, #0
    cset    x0, eq
done:
    ret
