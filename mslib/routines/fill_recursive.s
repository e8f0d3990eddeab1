// long fill(u8 *cells, long start, const long offsets[8], u32 *work)
//
// Opens the cell at index `start`, if it is hidden, and all that it spreads to. Returns how many
// cells it opened. The cells are engine.s's: a border surrounds them, so no index is checked.
//
// It calls itself for each hidden neighbour of a zero and ignores `work`. That takes 64 bytes
// of stack for each zero on the path, so a large empty board overflows the stack.

    .equ    FLAG, 0x20                  // this and every larger byte is not hidden
    .equ    OPEN, 0x40

    centre  .req x19
    turn    .req x20
    opened  .req x21
    cells   .req x22

    .text
    .global fill
fill:
    ldrb    w9, [x0, x1]
    cmp     w9, #FLAG
    b.hs    .Lnone
    orr     w10, w9, #OPEN              // before the calls, or they would come back here
    strb    w10, [x0, x1]
    cbz     w9, .Lspread
    mov     x0, #1
    ret
.Lnone:
    mov     x0, #0
    ret

.Lspread:
    stp     x29, x30, [sp, #-64]!
    mov     x29, sp
    stp     centre, turn, [sp, #16]
    stp     opened, cells, [sp, #32]
    str     x2, [sp, #48]
    mov     cells, x0
    mov     centre, x1
    mov     opened, #1
    mov     turn, #0
.Lneighbour:
    mov     x0, cells
    ldr     x2, [sp, #48]
    ldr     x1, [x2, turn, lsl #3]
    add     x1, centre, x1
    bl      fill
    add     opened, opened, x0
    add     turn, turn, #1
    cmp     turn, #8
    b.lo    .Lneighbour
    mov     x0, opened
    ldp     opened, cells, [sp, #32]
    ldp     centre, turn, [sp, #16]
    ldp     x29, x30, [sp], #64
    ret
