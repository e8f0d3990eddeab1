// long fill(u8 *cells, long start, const long offsets[8], u32 *work)
//
// Opens the cell at index `start`, if it is hidden, and all that it spreads to. Returns how many
// cells it opened. The cells are engine.s's: a border surrounds them, so no index is checked.
//
// Zeros whose neighbours are still to be looked at wait in a queue in `work`, and the oldest
// goes first. No cell joins twice, so 4 bytes for each cell of the board are enough.

    .equ    FLAG, 0x20                  // this and every larger byte is not hidden
    .equ    OPEN, 0x40

    cells   .req x0
    zero    .req x1
    offsets .req x2
    head    .req x3
    tail    .req x4
    opened  .req x5
    turn    .req x6
    index   .req x7                     // work holds indices as 32 bits, hence w1 and w7
    cell    .req w8

    .text
    .global fill
fill:
    mov     opened, #0
    ldrb    cell, [cells, zero]
    cmp     cell, #FLAG
    b.hs    .Ldone
    orr     w9, cell, #OPEN
    strb    w9, [cells, zero]
    mov     opened, #1
    cbnz    cell, .Ldone                // a number opens only itself
    mov     tail, head
    str     w1, [tail], #4
.Lnext_zero:
    ldr     w1, [head], #4
    mov     turn, #0
.Lneighbour:
    ldr     index, [offsets, turn, lsl #3]
    add     index, zero, index
    ldrb    cell, [cells, index]
    cmp     cell, #FLAG
    b.hs    .Lskip
    orr     w9, cell, #OPEN             // opened as it is found, so it is found only once
    strb    w9, [cells, index]
    add     opened, opened, #1
    cbnz    cell, .Lskip
    str     w7, [tail], #4
.Lskip:
    add     turn, turn, #1
    cmp     turn, #8
    b.lo    .Lneighbour
    cmp     head, tail
    b.ne    .Lnext_zero
.Ldone:
    mov     x0, opened
    ret
