; The ship. It moves two pixels for each tick, so its speed follows the frame rate.

KEYS_CAPS_TO_V  EQU $FE
LEFT_KEY        EQU 1           ; bits of that half-row: Z, X and V
RIGHT_KEY       EQU 2
FIRE_KEY        EQU 4

SHIP_STEP       EQU 2
SHIP_LEFTMOST   EQU 8
SHIP_RIGHTMOST  EQU 230
SHIP_START      EQU 120

ship_x:         DEFB SHIP_START ; the left of its sixteen pixels

; Returns the keys from CAPS SHIFT to V in A, with a 1 for each that is down.
read_keys:
        ld a,KEYS_CAPS_TO_V
        in a,(ULA_PORT)
        cpl
        ret

steer_ship:
        call take_tick
        ret nc
        call read_keys
        ld hl,ship_x
        ld b,(hl)
        and 1 << LEFT_KEY | 1 << RIGHT_KEY
        cp 1 << LEFT_KEY
        jr z,steer_ship_left
        cp 1 << RIGHT_KEY
        ret nz
        ld a,b
        cp SHIP_RIGHTMOST
        ret z
        add a,SHIP_STEP
        jr move_ship
steer_ship_left:
        ld a,b
        cp SHIP_LEFTMOST
        ret z
        sub SHIP_STEP
        ; falls into move_ship

; A = the new x.
move_ship:
        ld (ship_x),a
        ; falls into draw_ship

draw_ship:
        call shift_ship
        ld a,(ship_x)
        call ship_line_place
        ld de,CYAN * 256 + SHIP_GRAPHIC
        call print_at
        ld a,SHIP_GRAPHIC + 1
        rst $10
        ld a,SHIP_GRAPHIC + 2
        rst $10
        ret

; Returns in BC the place on the ship's line that holds x = A.
ship_line_place:
        rrca
        rrca
        rrca
        cpl
        and 31
        inc a
        ld c,a
        ld b,SHIP_LINE
        ret

; Spreads the ship's shape over its three graphics, moved right by the odd pixels of ship_x.
shift_ship:
        ld hl,ship_shape
        ld ix,ship_cells
        ld b,8
shift_ship_row:
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld c,0
        ld a,(ship_x)
        and 7
        jr z,shift_ship_store
shift_ship_pixel:
        srl d
        rr e
        rr c
        dec a
        jr nz,shift_ship_pixel
shift_ship_store:
        ld (ix + 0),d
        ld (ix + 8),e
        ld (ix + 16),c
        inc ix
        djnz shift_ship_row
        ret
