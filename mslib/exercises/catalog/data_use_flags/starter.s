    .data
    // Your data.

    .text
// w0 = count. Return the new flags_left in x0.
use_flags:
    // Your code: about 7 instructions.
    ret
