// x0 = out, x1 = in.
annotate:
    // Your code: about 60 lines.
    ret
glyphs:
    .fill   32, 1, '\n'
    .ascii  " 12345678 "
    .fill   22, 1, '*'
