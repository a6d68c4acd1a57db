; The score. Its digits on the screen are the only copy.

draw_score:
        call print_inline
        DEFM "SCORE 99900", 0
        ld hl,(DF_CC)
        dec hl
        dec hl
        dec hl
        ld (hundreds),hl
        ret

; Takes 100 off, and stops at nothing. Keeps DE.
count_down:
        ld hl,(hundreds)
        ld b,3
count_down_digit:
        ld a,(hl)
        dec (hl)
        cp ZERO
        ret nz
        ld (hl),ZERO+9
        dec hl
        djnz count_down_digit
        IF DEFINED BUG_SCORE_WRAPS
        ret
        ENDIF
        ld b,3                  ; all three borrowed, so it was nothing already
count_down_undo:
        inc hl
        ld (hl),ZERO
        djnz count_down_undo
        ret

hundreds:       DEFW 0          ; the address of that digit
