; Centipede's loading screen. Every cell holds a shape, and the attributes light some of them.

        ORG 16384

; One third of the display, with the same eight rows of pixels in every cell.
THIRD   MACRO row0, row1, row2, row3, row4, row5, row6, row7
        IRP pixels, row0, row1, row2, row3, row4, row5, row6, row7
        DEFS 256, pixels
        ENDM
        ENDM

; Sixteen attributes: INK for each bit that is set, and black on black for the rest.
HALF    MACRO ink, bits
        REPT 16, place
        DEFB ((bits >> (15 - place)) & 1) * ink
        ENDM
        ENDM

ROW     MACRO ink, left, right
        HALF ink, left
        HALF ink, right
        ENDM

        THIRD $3C, $7E, $DF, $BF, $FF, $FF, $7E, $3C    ; beads
        THIRD $3C, $7E, $DF, $BF, $FF, $FF, $7E, $3C
        THIRD $3C, $5E, $FB, $BF, $7E, $18, $18, $3C    ; mushrooms

        ROW $00, %0000000000000000, %0000000000000000
        ROW $42, %0000111011110100, %1011111011100000
        ROW $42, %0001000010000110, %1000100001000000
        ROW $43, %0001000011100101, %1000100001000000
        ROW $43, %0001000010000100, %1000100001000000
        ROW $46, %0000111011110100, %1000100011100000
        ROW $00, %0000000000000000, %0000000000000000
        ROW $46, %0000000000111001, %1110111001111000
        ROW $43, %0000000000100101, %0000100101000000
        ROW $43, %0000000000111001, %1100100101110000
        ROW $42, %0000000000100001, %0000100101000000
        ROW $42, %0000000000100001, %1110111001111000
        ROW $00, %0000000000000000, %0000000000000000
        ROW $45, %0011111110000000, %1111111110000011
        ROW $45, %1110000011111111, %1000000011111110
        ROW $00, %0000000000000000, %0000000000000000
        ROW $44, %0000100000000001, %0000010000001000
        ROW $04, %0100000001001000, %0000000001000010
        ROW $44, %0000001000000000, %0010000100000000
        ROW $00, %0000000000000000, %0000000000000000
        ROW $00, %0000000000000000, %0000000000000000
        ROW $00, %0000000000000000, %0000000000000000
        ROW $00, %0000000000000000, %0000000000000000
        ROW $44, %1001011000100101, %0001100101000101
