// x0 = chances, x1 = count, which may be 0. Return the index in x0.
safest:
    fmov    d0, #2.0                // the lowest so far
    mov     x9, #-1                 // its index
    mov     x10, #0
again:
    cmp     x10, x1
    b.eq    done
    ldr     d1, [x0, x10, lsl #3]
    fcmp    d1, d0
    b.pl    skip                    // not less, or a NaN
    fmov    d0, d1
    mov     x9, x10
skip:
    add     x10, x10, #1
    b       again
done:
    mov     x0, x9
    ret
