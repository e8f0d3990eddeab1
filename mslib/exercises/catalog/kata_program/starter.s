    .section .rodata
    // Your text.

    .bss
    // Your memory.

    .text
    .global _start
_start:
    // Your main loop, and below it your functions.
