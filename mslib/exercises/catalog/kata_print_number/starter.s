// x0 = number. Print its decimal digits on standard output.
print_number:
    // Your code: about 15 instructions.
    ret
