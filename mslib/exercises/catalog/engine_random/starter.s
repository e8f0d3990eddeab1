.equ STEP, 0x9e3779b97f4a7c15
.equ MIX_1, 0xbf58476d1ce4e5b9
.equ MIX_2, 0x94d049bb133111eb

// x0 = the address of the state. Step the state, and return 64 random bits.
next_random:
    // Your code: 11 instructions.
    ret
