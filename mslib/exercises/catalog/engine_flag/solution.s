.equ FLAG, 0x20
.equ OPEN, 0x40

// x0 = cells, x1 = the index of a cell.
toggle_flag:
    ldrb    w2, [x0, x1]
    cmp     w2, #OPEN
    b.hs    done                    // an open cell takes no flag
    eor     w2, w2, #FLAG
    strb    w2, [x0, x1]
done:
    ret
