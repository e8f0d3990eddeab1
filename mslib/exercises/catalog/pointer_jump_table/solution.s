// x0 = index, x1 = key, x2 = stride. Return the new index in x0.
move:
    cmp     x1, #4
    b.hs    stay
    adr     x9, keys
    ldr     x9, [x9, x1, lsl #3]
    br      x9
up:
    sub     x0, x0, x2
    ret
down:
    add     x0, x0, x2
    ret
left:
    sub     x0, x0, #1
    ret
right:
    add     x0, x0, #1
stay:
    ret

    .data
    .balign 8
keys:
    .quad   up, down, left, right
