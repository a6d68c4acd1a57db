; The map: eight rows of eight tiles. A square is numbered row * 8 + column.

MAP_WIDTH       EQU 8
MAP_SQUARES     EQU 64
MAP_TOP_ROW     EQU 4           ; in cells; it lies in all three thirds of the screen
MAP_LEFT_COLUMN EQU 2

map:            DEFS MAP_SQUARES
player_square:  DEFB 0
exit_square:    DEFB 0
gems_left:      DEFB 0

; How a cave writes each tile, in the order of their numbers.
tile_letters:   DEFM " .#~*OXx@"
tile_letters_end:

; Returns the address of square A in HL and its tile in A. Keeps BC and DE.
tile_at:
        add a,LOW map
        ld l,a
        adc a,HIGH map
        sub l
        ld h,a
        ld a,(hl)
        ret

; Fills the map from the 64 letters at DE.
load_cave:
        xor a
        ld (gems_left),a
load_cave_next:
        push af
        call tile_at
        push hl
        ld a,(de)
        inc de
        ld hl,tile_letters_end - 1
        ld bc,tile_letters_end - tile_letters
        cpdr                    ; leaves the letter's number in C
        pop hl
        ld (hl),c
        pop af
        call note_tile
        inc a
        cp MAP_SQUARES
        jr nz,load_cave_next
        ret

; Takes note of tile C in square A if the rules need to. Keeps A.
note_tile:
        ld b,a
        ld a,c
        cp GEM
        jr nz,note_tile_exit
        ld hl,gems_left
        inc (hl)
note_tile_exit:
        ld hl,exit_square
        cp SHUT_EXIT
        jr z,note_tile_square
        ld hl,player_square
        cp PLAYER
        jr nz,note_tile_done
note_tile_square:
        ld (hl),b
note_tile_done:
        ld a,b
        ret

; Draws all 64 tiles, which takes about a frame and a third.
draw_map:
        ld b,0
draw_map_next:
        push bc
        call square_address
        ld a,b
        call tile_at
        call draw_tile
        pop bc
        inc b
        ld a,b
        cp MAP_SQUARES
        jr nz,draw_map_next
        ret

; Returns the screen address of square B in DE.
square_address:
        ld a,b
        rrca
        rrca
        and %00001110
        add a,MAP_TOP_ROW
        ld e,a
        and %00011000
        or $40
        ld d,a
        ld a,e
        rrca
        rrca
        rrca
        and %11100000
        ld e,a
        ld a,b
        and MAP_WIDTH - 1
        add a,a
        add a,MAP_LEFT_COLUMN
        or e
        ld e,a
        ret
