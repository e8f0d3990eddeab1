// x0 = records, x1 = count.
sort_records:
    stp     x29, x30, [sp, #-16]!
    mov     x29, sp
    mov     x2, #8
    adr     x3, by_merit
    bl      qsort
    ldp     x29, x30, [sp], #16
    ret

by_merit:
    ldrsh   w9, [x0, #4]
    ldrsh   w10, [x1, #4]
    subs    w9, w10, w9             // second minus first: the highest comes first
    b.ne    decided
    ldr     w9, [x0]
    ldr     w10, [x1]
    sub     w9, w9, w10
decided:
    mov     w0, w9
    ret
