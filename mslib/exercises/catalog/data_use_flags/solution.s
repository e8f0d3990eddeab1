    .data
flags_left:
    .word   10

    .text
// w0 = count. Return the new flags_left in x0.
use_flags:
    adrp    x9, flags_left
    add     x9, x9, :lo12:flags_left
    ldr     w10, [x9]
    sub     w10, w10, w0
    str     w10, [x9]
    sxtw    x0, w10
    ret
