    .bss
    // Your data: the chunk, and two numbers.

    .text
// Return the next byte of the input in w0, or -1 at its end.
next_byte:
    // Your code: about 18 instructions.
    ret
