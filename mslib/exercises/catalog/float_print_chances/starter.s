    .section .rodata
    // Your strings.

    .text
// x0 = ways, x1 = count, d0 = total.
print_chances:
    // Your code: about 28 instructions.
    ret
