.equ SAFE_LEFT, 64
.equ LOST, 72

// x0 = game. Return 0 for playing, 1 for won and 2 for lost.
game_status:
    // Your code: about 6 instructions.
    ret
