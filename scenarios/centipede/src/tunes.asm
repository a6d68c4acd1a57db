; Tunes through the ROM's BEEPER, which holds up the game and its interrupts until it is done.

; A note of HERTZ that lasts TWENTIETHS of a second. The period is 437500 / HERTZ - 30.
NOTE    MACRO hertz, twentieths
        DEFW hertz * twentieths / 20, (54687 / hertz) * 8 + (54687 MOD hertz) * 8 / hertz - 30
        ENDM

; HL = notes, ended by a zero word.
play_tune:
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld a,d
        or e
        ret z
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        push hl
        ld h,b
        ld l,c
        call ROM_BEEPER
        pop hl
        jr play_tune

opening_tune:
        NOTE 392, 2
        NOTE 494, 2
        NOTE 440, 2
        NOTE 587, 4
        DEFW 0

victory_tune:
        NOTE 523, 2
        NOTE 659, 2
        NOTE 784, 2
        NOTE 698, 2
        NOTE 1047, 5
        DEFW 0

bitten_tune:
        NOTE 311, 3
        NOTE 262, 3
        NOTE 185, 6
        DEFW 0
