// x0 = offsets, x1 = stride. Store eight numbers of 8 bytes each.
build_offsets:
    // Your code: about 15 instructions.
    ret
