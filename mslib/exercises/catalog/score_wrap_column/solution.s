// x0 = column, x1 = width. Return the wrapped column in x0.
wrap:
    sdiv    x9, x0, x1
    msub    x0, x9, x1, x0
    cmp     x0, #0
    b.pl    done
    add     x0, x0, x1
done:
    ret
