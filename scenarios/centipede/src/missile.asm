; The one missile, and what it hits.

MUSHROOM_POINTS EQU 1
SEGMENT_POINTS  EQU 10

missile_flying: DEFB 0
missile_cell:
missile_column: DEFB 0
missile_row:    DEFB 0

; Launches the missile if asked, and moves it up a row. draw_missile shows it afterwards.
move_missile:
        ld de,(missile_cell)
        ld a,(missile_flying)
        or a
        jr z,launch_missile
        call erase_cell
        jr raise_missile

launch_missile:
        ld a,(controls)
        bit FIRE,a
        ret z
        ld a,1
        ld (missile_flying),a
        ld de,(player_cell)
        ; falls into raise_missile

; DE = the cell that it leaves.
raise_missile:
        dec d
        ld (missile_cell),de
        ld a,d
        cp TOP_ROW
        jr c,stop_missile
        call is_mushroom
        ret nz
        call remove_mushroom
        ld a,MUSHROOM_POINTS
        call add_points
        ; falls into stop_missile

stop_missile:
        xor a
        ld (missile_flying),a
        ret

draw_missile:
        ld a,(missile_flying)
        or a
        ret z
        ld de,(missile_cell)
        ld bc,missile_sprite
        jp draw_cell

; Moves the missile and then, on its ticks, the centipede. Either can run into the other.
move_fighters:
        call move_missile
        call time_to_crawl
        jr nz,test_hits
        IF NOT DEFINED BUG_PASS_THROUGH
        call test_hits          ; without this, a segment can step out of the cell just hit
        ENDIF
        call move_segments
        call test_hits
        jp draw_segments

test_hits:
        ld a,(missile_flying)
        or a
        ret z
        ld hl,test_hit
        jp for_each_segment

; A segment in the missile's cell becomes a mushroom.
test_hit:
        ld hl,(missile_cell)
        or a
        sbc hl,de
        ret nz
        ld a,(missile_flying)
        or a
        ret z                   ; spent on another segment in the same cell
        ; falls into kill_segment

kill_segment:
        ld (ix + SEGMENT_ALIVE),0
        ld hl,segments_left
        dec (hl)
        call grow_mushroom
        ld a,SEGMENT_POINTS
        call add_points
        jr stop_missile

missile_sprite:
        DEFB $46
        DEFB %00011000
        DEFB %00011000
        DEFB %00011000
        DEFB %00011000
        DEFB %00000000
        DEFB %00011000
        DEFB %00000000
        DEFB %00011000
