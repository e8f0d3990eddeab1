// w0 = total, w1 = points. Return the new total in w0.
add_score:
    adds    w0, w0, w1
    b.vc    done
    mov     w0, #0x7fffffff
    b.mi    done                    // it looks negative, so it was too high
    mov     w0, #0x80000000
done:
    ret
