; The board. It lives only in the display file: the game looks at the screen to see the walls.

WALL            EQU INVERSE
GOAL            EQU LETTER_A+'X'-'A'

; Prints the board and measures its rows, which are 33 bytes apart in a full display file but
; only as long as their text on a 1K machine.
draw_board:
        call print_inline
        DEFM "###########/"
        DEFM "#         #/"
        DEFM "######### #/"
        DEFM "#       # #/"
        DEFM "# ##### # #/"
        DEFM "# #  X# # #/"
        DEFM "# # ### # #/"
        DEFM "# #     # #/"
        DEFM "# ####### #/"
        DEFM "#         #/"
        DEFM "###########/", 0
        ld hl,(D_FILE)
        ld de,0
draw_board_measure:
        inc hl
        inc e
        ld a,(hl)
        cp NEWLINE
        jr nz,draw_board_measure
        ld (row_length),de
        ret

row_length:     DEFW 0
