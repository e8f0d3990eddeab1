    .section .rodata
    // Your strings.

    .text
// w0 = seconds.
add_time:
    // Your code: about 16 instructions.
    ret
