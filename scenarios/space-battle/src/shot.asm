; The ship's one shot.

SHOT_TURNS      EQU 8           ; turns for each line that it climbs

shot_place:     DEFB 0
shot_line:      DEFB 0          ; 0 while there is no shot
shot_wait:      DEFB 0

; Fires or moves the shot.
run_shot:
        ld a,(shot_line)
        or a
        jr z,pull_trigger
        ld hl,shot_wait
        dec (hl)
        ret nz
        ; falls into move_shot

move_shot:
        call remove_shot
        ld a,b
        cp TOP_LINE
        ret z
        inc b
        jr place_shot

pull_trigger:
        call read_keys
        bit FIRE_KEY,a
        ret z
        ; falls into fire_shot

; The shot starts one line above the ship's nose.
fire_shot:
        call shape_shot
        ld a,(ship_x)
        add a,7
        call ship_line_place
        IF DEFINED BUG_SHOT_ON_SHIP
        inc h                   ; the line is in B
        ELSE
        inc b
        ENDIF
        ; falls into place_shot

; BC = its new place.
place_shot:
        ld (shot_place),bc
        ld a,SHOT_TURNS
        ld (shot_wait),a
        ld de,YELLOW * 256 + SHOT_GRAPHIC
        jp print_at

; Returns the place where it was in BC.
remove_shot:
        ld bc,(shot_place)
        xor a
        ld (shot_line),a
        jp erase_place

; Draws the shot's graphic as a streak in line with the nose.
shape_shot:
        ld a,(ship_x)
        dec a
        and 7
        ld b,a                  ; 1, 3, 5 or 7, since ship_x is even
        ld a,%10000001
shape_shot_shift:
        rrca
        djnz shape_shot_shift
        ld hl,shot_cell
        ld b,7
shape_shot_row:
        ld (hl),a
        inc hl
        djnz shape_shot_row
        ret
