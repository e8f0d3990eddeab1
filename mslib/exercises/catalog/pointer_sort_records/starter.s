// x0 = records, x1 = count.
sort_records:
    // Your code: about 16 instructions.
    ret
