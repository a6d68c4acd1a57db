; The display file, without the ROM's routines.
; A pixel's address is %010TTLLL %RRRCCCCC: third, line in the cell, row in the third, column.

DISPLAY         EQU $4000
ATTRIBUTES      EQU $5800
ROM_FONT        EQU $3D00       ; only read as data, for the status line
ULA_PORT        EQU $FE
BORDER_COLOUR   EQU 1

; B = y, C = x. Returns the byte's address in HL.
pixel_address:
        ld a,b
        and %11000000
        rrca
        rrca
        rrca
        ld h,a
        ld a,b
        and %00000111
        or h
        or HIGH DISPLAY
        ld h,a
        ld a,c
        rrca
        rrca
        rrca
        and %00011111
        ld l,a
        ld a,b
        and %00111000
        rlca
        rlca
        or l
        ld l,a
        ret

; Moves HL down one pixel.
next_scanline:
        inc h
        ld a,h
        and 7
        ret nz                  ; still in the same cell
        ld a,l
        add a,32
        ld l,a
        ret c                   ; a new third, which H has already reached
        ld a,h
        sub 8
        ld h,a
        ret

; Sets BC bytes (two or more) from HL to A.
fill_bytes:
        ld (hl),a
        ld d,h
        ld e,l
        inc de
        dec bc
        ldir
        ret

; Draws the text at HL, which ends with a zero, from the cell at DE.
draw_text:
        ld a,(hl)
        or a
        ret z
        push hl
        push de
        ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        add hl,hl
        ld bc,ROM_FONT - 8 * ' '
        add hl,bc
        ld b,8
draw_text_line:
        ld a,(hl)
        ld (de),a
        inc hl
        inc d
        djnz draw_text_line
        pop de
        pop hl
        inc e
        inc hl
        jr draw_text
