; Everything round the map: the heading, the frame and printing for the side panel.

ROM_CLEAR       EQU $0DAF
ROM_OPEN_CHANNEL EQU $1601
ATTR_P          EQU 23693
BORDCR          EQU 23624
ULA_PORT        EQU $FE

INK_CODE        EQU 16
AT_CODE         EQU 22
END_OF_TEXT     EQU $FF

PANEL_COLOUR    EQU $47
FRAME_COLOUR    EQU $09
FRAME_CELLS     EQU 2 * MAP_WIDTH + 2

heading_text:   DEFB AT_CODE, 1, 2, INK_CODE, 6, "B O U L D E R S", END_OF_TEXT

draw_surround:
        xor a
        out (ULA_PORT),a
        ld a,PANEL_COLOUR
        ld (ATTR_P),a
        ld (BORDCR),a
        call ROM_CLEAR
        ld a,2
        call ROM_OPEN_CHANNEL
        ld hl,heading_text
        call print_text
        ; falls into draw_frame

; A square of colour, one cell larger all round than the map that is drawn over it.
draw_frame:
        ld hl,$5800 + (MAP_TOP_ROW - 1) * 32 + MAP_LEFT_COLUMN - 1
        ld de,32 - FRAME_CELLS
        ld c,FRAME_CELLS
draw_frame_row:
        ld b,FRAME_CELLS
draw_frame_cell:
        ld (hl),FRAME_COLOUR
        inc hl
        djnz draw_frame_cell
        add hl,de
        dec c
        jr nz,draw_frame_row
        ret

; HL = text.
print_text:
        ld a,(hl)
        cp END_OF_TEXT
        ret z
        rst $10
        inc hl
        jr print_text
