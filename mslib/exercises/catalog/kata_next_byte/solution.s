    .equ    CHUNK, 256

    .bss
progress:
    .space  16
chunk:
    .space  CHUNK

    .text
// Return the next byte of the input in w0, or -1 at its end.
next_byte:
    adr     x9, progress
    ldp     x10, x11, [x9]      // bytes handed out, and bytes in the chunk
    adr     x1, chunk
    cmp     x10, x11
    b.lo    hand_out
    mov     x0, #0
    mov     x2, #CHUNK
    mov     x8, #63             // read
    svc     #0
    cmp     x0, #0
    b.le    no_more
    mov     x10, #0
    mov     x11, x0
hand_out:
    ldrb    w0, [x1, x10]
    add     x10, x10, #1
    stp     x10, x11, [x9]
    ret
no_more:
    mov     w0, #-1
    ret
