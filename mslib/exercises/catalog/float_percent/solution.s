// x0 = mines, x1 = hidden, which is at least 1. Return the percentage in x0.
percent:
    mov     x9, #100
    mul     x9, x0, x9
    scvtf   d0, x9
    scvtf   d1, x1
    fdiv    d0, d0, d1
    fcvtas  x9, d0
    cbz     x0, done                // certainly safe
    cmp     x0, x1
    b.eq    done                    // certainly a mine
    cmp     x9, #0
    cinc    x9, x9, eq
    cmp     x9, #100
    b.ne    done
    mov     x9, #99
done:
    mov     x0, x9
    ret
