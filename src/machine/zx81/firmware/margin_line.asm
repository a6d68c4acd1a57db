; NMI, on each line of the margins above and below the picture, while the program runs. A' counts
; them up to 0. This takes 32 T-states.
        ex af,af'
        inc a
        jp z,margin_over
        ex af,af'
        ret
