.equ STEP, 0x9e3779b97f4a7c15
.equ MIX_1, 0xbf58476d1ce4e5b9
.equ MIX_2, 0x94d049bb133111eb

// x0 = the address of the state. Step the state, and return 64 random bits.
next_random:
    ldr     x9, [x0]
    ldr     x10, =STEP
    add     x9, x9, x10
    str     x9, [x0]
    eor     x9, x9, x9, lsr #30
    ldr     x10, =MIX_1
    mul     x9, x9, x10
    eor     x9, x9, x9, lsr #27
    ldr     x10, =MIX_2
    mul     x9, x9, x10
    eor     x0, x9, x9, lsr #31
    ret
