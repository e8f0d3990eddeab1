// x0 = out, x1 = above, x2 = here, x3 = below, x4 = width (at least 1).
slide_line:
    // Your code: about 30 instructions.
    ret
glyphs:
    .space  32
    .ascii  " 12345678 **********"
