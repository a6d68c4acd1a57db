; The tiles: 16 by 16 pixels and four attributes each, and the routine that draws one.

EMPTY           EQU 0
GROUND          EQU 1
BRICKS          EQU 2
GOO             EQU 3
GEM             EQU 4
STONE           EQU 5
SHUT_EXIT       EQU 6
OPEN_EXIT       EQU 7
PLAYER          EQU 8
REMAINS         EQU 9
FALLING_STONE   EQU 10

; Copies two cells' worth of pixels from HL to the screen at DE, and leaves D eight higher.
HALF_TILE MACRO
        REPT 8
        ld a,(hl)
        ld (de),a
        inc hl
        inc e
        ld a,(hl)
        ld (de),a
        inc hl
        dec e
        inc d
        ENDM
        ENDM

; Draws tile A with its top left at screen address DE, which must be on an even row of cells.
draw_tile:
        add a,a
        ld c,a
        ld b,0
        ld hl,tile_pictures
        add hl,bc
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        push de
        HALF_TILE
        call next_cell_row
        HALF_TILE
        pop de
        ; falls into colour_tile

; Copies four attributes from HL to the tile at screen address DE.
colour_tile:
        ld a,d
        rrca
        rrca
        rrca
        and %00000011
        or $58
        ld d,a
        ldi
        ldi
        dec de
        ld a,e
        add a,31
        ld e,a
        ldi
        ldi
        ret

; Takes DE from the end of a tile's upper half to the start of its lower half.
next_cell_row:
        ld a,d
        IF DEFINED BUG_TORN_TILES
        and %11110111           ; undoes adding 8 to $40 or $50, but not to $48
        ELSE
        sub 8
        ENDIF
        ld d,a
        ld a,e
        add a,32
        ld e,a
        ret

tile_pictures:
        DEFW empty_picture, ground_picture, bricks_picture, goo_picture, gem_picture
        DEFW stone_picture, shut_exit_picture, open_exit_picture, player_picture
        DEFW remains_picture, stone_picture

        INCLUDE "src/pictures.asm"
