; The player digs ground, takes gems, pushes stones sideways and drowns in goo.

DIGGING         EQU 0
DEAD            EQU 1
ESCAPED         EQU 2

fate:           DEFB DIGGING

; Carries out order A.
move_player:
        or a
        ret z
        cp ORDER_GIVE_UP
        jr z,kill_player
        ld c,a
        ld a,(player_square)
        call neighbour
        ret c
        ld b,a
        call tile_at
        cp BRICKS
        jr c,enter_square       ; empty, or ground
        cp GEM
        jr z,take_gem
        cp STONE
        jr z,push_stone
        cp GOO
        jr z,drown_player
        cp OPEN_EXIT
        ret nz
        ld a,ESCAPED
        ld (fate),a
        ; falls into enter_square

; Moves the player to square B.
enter_square:
        ld a,(player_square)
        call tile_at
        ld (hl),EMPTY
        ld a,b
        ld (player_square),a
        call tile_at
        ld (hl),PLAYER
        ret

drown_player:
        call enter_square
        ; falls into kill_player

kill_player:
        ld a,(player_square)
        call tile_at
        ld (hl),REMAINS
        ld a,DEAD
        ld (fate),a
        ret

; The gem is in square B. The last one opens the exit.
take_gem:
        call enter_square
        ld de,24 * 256 + 40
        call buzz
        ld hl,gems_left
        dec (hl)
        ret nz
        ; falls into open_exit

open_exit:
        ld a,(exit_square)
        call tile_at
        ld (hl),OPEN_EXIT
        ret

; The stone in square B goes on in direction C, if that is sideways and there is room.
push_stone:
        bit 0,c
        ret z
        ld a,b
        call neighbour
        ret c
        call tile_at
        cp EMPTY
        ret nz
        ld (hl),STONE
        jr enter_square

; Returns in A the square next to A in direction C, or sets carry at the map's edge.
neighbour:
        ld e,a
        add a,c
        cp MAP_SQUARES
        ccf
        ret c
        bit 0,c
        ret z
        ld d,a
        xor e
        and MAP_SQUARES - MAP_WIDTH     ; sideways, the row must stay the same
        add a,$FF
        ld a,d
        ret

; Sounds D waves, each half of which lasts E loops. Keeps BC and HL.
buzz:
        ld a,%00010000
        call buzz_half
        xor a
        call buzz_half
        dec d
        jr nz,buzz
        ret

buzz_half:
        out (ULA_PORT),a
        ld a,e
buzz_half_wait:
        dec a
        jr nz,buzz_half_wait
        ret
