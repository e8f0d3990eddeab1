// x0 = out, x1 = line, x2 = length.
annotate_line:
    // Your code: a macro, and about 15 lines.
    ret
