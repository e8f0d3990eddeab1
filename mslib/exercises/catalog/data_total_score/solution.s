// x0 = records, x1 = count, w2 = limit. Return the total in x0.
total_score:
    mov     x9, #0
next_record:
    cbz     x1, done
    ldrb    w10, [x0, #6]           // won
    cbz     w10, skip
    ldr     w10, [x0]               // seconds
    cmp     w10, w2
    b.gt    skip
    ldrsh   x10, [x0, #4]           // score
    add     x9, x9, x10
skip:
    add     x0, x0, #8
    sub     x1, x1, #1
    b       next_record
done:
    mov     x0, x9
    ret
