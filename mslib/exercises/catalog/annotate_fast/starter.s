// x0 = out, x1 = in.
annotate:
    // Your code: about 40 instructions, and then your slide_line and its table.
    ret
