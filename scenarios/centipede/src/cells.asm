; The screen as 32 by 24 cells. A cell is a word, column low and row high, and is passed in DE.
; Every routine here keeps DE and IX.

TOP_ROW         EQU 1           ; row 0 holds the scores
BOTTOM_ROW      EQU 23
COLUMNS         EQU 32

EMPTY_COLOUR    EQU $07

; Returns the address of the cell's attribute in HL.
attribute_address:
        ld a,d
        rrca
        rrca
        rrca
        ld h,a
        and %11100000
        or e
        ld l,a
        ld a,h
        and %00000011
        or $58
        ld h,a
        ret

erase_cell:
        ld bc,blank_sprite
        ; falls into draw_cell

; BC = sprite: an attribute and then eight rows of pixels.
draw_cell:
        call attribute_address
        ld a,(bc)
        ld (hl),a
        ; falls into draw_pixels

; Draws only the pixels of sprite BC, in the cell whose attribute is at HL.
draw_pixels:
        ld a,h
        add a,a
        add a,a
        add a,a
        and %01011000           ; $58, $59, $5A become $40, $48, $50
        ld h,a
        REPT 8
        inc bc
        ld a,(bc)
        ld (hl),a
        inc h
        ENDM
        ret

blank_sprite:   DEFB EMPTY_COLOUR, 0, 0, 0, 0, 0, 0, 0, 0
