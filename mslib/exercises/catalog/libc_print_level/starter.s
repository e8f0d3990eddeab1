    .section .rodata
    // Your format string.

    .text
// w0 = rows, w1 = columns, w2 = mines.
describe:
    // Your code: about 9 instructions.
    ret
