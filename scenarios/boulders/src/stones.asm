; Stones fall one square a step. One at rest can sit on the player's head; a falling one crushes.

; Works from the bottom up, so that no stone moves twice.
drop_stones:
        ld b,MAP_SQUARES
drop_stones_next:
        ld a,b
        dec a
        call tile_at
        ld c,a
        cp STONE
        jr z,drop_stones_found
        cp FALLING_STONE
drop_stones_found:
        call z,drop_stone
        djnz drop_stones_next
        ret

; HL = the stone's place in the map, B = its square plus one, C = its tile. Keeps B.
drop_stone:
        ld (hl),STONE
        ld a,b
        cp MAP_SQUARES - MAP_WIDTH + 1
        ret nc
        ex de,hl
        ld hl,MAP_WIDTH
        add hl,de
        ld a,(hl)
        cp EMPTY
        jr z,fall_into
        cp GOO
        jr z,fill_goo
        cp PLAYER
        ret nz
        ld a,c
        cp FALLING_STONE
        ret nz
        ; falls into crush_player

crush_player:
        ld a,(fate)
        cp DIGGING
        ret nz
        jp kill_player

; The stone at DE moves down to HL.
fall_into:
        ld (hl),FALLING_STONE
        xor a
        ld (de),a
        ret

; The stone at DE sinks in the goo at HL, and makes it firm ground.
fill_goo:
        ld (hl),GROUND
        xor a
        ld (de),a
        ret
