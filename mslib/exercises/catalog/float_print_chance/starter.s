    .section .rodata
    // Your format string.

    .text
// x0 = index, d0 = chance.
print_chance:
    // Your code: about 10 instructions.
    ret
