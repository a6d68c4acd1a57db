; The bat.

BAT             EQU $03         ; the top half of a cell
BAT_CELLS       EQU 5
KEYS_LEFT       EQU %00001111   ; half-rows, as bits of what KEYBOARD leaves in L

place_bat:
        ld hl,(D_FILE)
        ld de,BAT_ROW+13
        add hl,de
        ld (bat),hl
        ld bc,BAT_CELLS*256+BAT
        jp fill_cells

; Moves it one cell, if a key asks and nothing is in the way.
steer_bat:
        call KEYBOARD
        ld a,l
        cpl
        and a
        ret z
        ld hl,(bat)
        ld de,BAT_CELLS
        and KEYS_LEFT
        jr z,steer_bat_right
        dec hl
        ld a,(hl)
        and a
        ret nz
        ld (bat),hl
        ld (hl),BAT
        add hl,de
        ld (hl),BLANK
        ret
steer_bat_right:
        add hl,de
        or (hl)
        ret nz
        ld (hl),BAT
        sbc hl,de
        ld (hl),BLANK
        inc hl
        ld (bat),hl
        ret
