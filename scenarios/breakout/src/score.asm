; The score, counted in the inverse digits of the top wall.

score_brick:
        ld hl,bricks_left
        dec (hl)
        ld hl,(D_FILE)
        ld de,SCORE_UNITS
        add hl,de
score_brick_digit:
        inc (hl)
        ld a,(hl)
        cp INVERSE+ZERO+10
        ret nz
        ld (hl),INVERSE+ZERO
        IF DEFINED BUG_CARRY_LOST
        ret
        ENDIF
        dec hl
        jr score_brick_digit
