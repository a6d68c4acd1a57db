; Square waves on the speaker. The game stands still while one plays.

SPEAKER         EQU %00010000

wall_sound:
        ld de,6 * 256 + 120
        jr beep

paddle_sound:
        ld de,16 * 256 + 60
        jr beep

point_sound:
        ld de,100 * 256 + 240
        ; falls into beep

; D = half-waves, an even number; E = the length of each, in loops.
beep:
        ld a,BORDER_COLOUR
beep_edge:
        xor SPEAKER
        out (ULA_PORT),a
        ld b,e
beep_wait:
        nop
        nop
        nop
        djnz beep_wait
        dec d
        jr nz,beep_edge
        ret
