.equ FLAG, 0x20
.equ OPEN, 0x40

// x0 = cells, x1 = index. Open the cell if it is hidden. Return 1 if you did, else 0.
open_cell:
    ldrb    w2, [x0, x1]
    cmp     w2, #FLAG
    b.hs    not_hidden
    orr     w2, w2, #OPEN
    strb    w2, [x0, x1]
    mov     x0, #1
    ret
not_hidden:
    mov     x0, #0
    ret
