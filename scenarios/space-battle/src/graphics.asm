; The user-defined graphics, characters 144 and up.

FRAME_CORNER    EQU 144
FRAME_TOP       EQU 145
FRAME_BOTTOM    EQU 146
FRAME_SIDE      EQU 147
SHIP_GRAPHIC    EQU 148         ; three characters
SHOT_GRAPHIC    EQU 151
ENEMY_GRAPHIC   EQU 152         ; four kinds, with two poses each
BLAST_GRAPHIC   EQU 160

graphics:
        DEFB $FF, $81, $BD, $A5, $A5, $BD, $81, $FF
        DEFB $00, $FF, $FF, $99, $66, $FF, $00, $00
        DEFB $00, $00, $FF, $66, $99, $FF, $FF, $00
        DEFB $5A, $5A, $66, $66, $5A, $5A, $66, $66

; These four are redrawn as the game runs, so that the ship moves by less than a character.
ship_cells:     DEFS 3 * 8
shot_cell:      DEFS 8

        DEFB $18, $3C, $7E, $AB, $FF, $3C, $42, $81     ; saucer
        DEFB $18, $3C, $7E, $D5, $FF, $3C, $24, $24
        DEFB $81, $C3, $FF, $5A, $7E, $3C, $18, $00     ; bat
        DEFB $00, $24, $7E, $DB, $FF, $BD, $99, $81
        DEFB $18, $18, $3C, $E7, $E7, $3C, $18, $18     ; mine
        DEFB $81, $5A, $3C, $66, $66, $3C, $5A, $81
        DEFB $3C, $7E, $99, $BB, $FF, $7E, $54, $2A     ; jelly
        DEFB $3C, $7E, $99, $DD, $FF, $7E, $2A, $54
        DEFB $92, $54, $01, $D8, $1B, $80, $2A, $49     ; blast

; Sixteen pixels by eight. The blank edges rub out the ship's last position.
ship_shape:
        DEFW %0000000110000000
        DEFW %0000000110000000
        DEFW %0000001111000000
        DEFW %0010001001000100
        DEFW %0010011111100100
        DEFW %0011111111111100
        DEFW %0011101111011100
        DEFW %0010000110000100
