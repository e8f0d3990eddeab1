// x0 = layout, x1 = the index of the clicked cell.
move_mine:
    ldrb    w2, [x0, x1]
    cmp     w2, #'*'
    b.ne    done
    mov     x3, x0
search:
    ldrb    w4, [x3], #1
    cmp     w4, #' '
    b.ne    search
    strb    w2, [x3, #-1]
    strb    w4, [x0, x1]            // only now, or the search could find this cell
done:
    ret
