; The runner and the keys that steer him.

RUNNER          EQU LETTER_A+'O'-'A'
TURN_FRAMES     EQU 4

; Half-rows, as bits of what KEYBOARD leaves in L.
KEYS_UP         EQU %00011000
KEYS_DOWN       EQU %10000001
KEYS_LEFT       EQU %00000110
KEYS_RIGHT      EQU %01100000

; Puts him at the start, in row 1 and column 1.
place_runner:
        ld hl,(D_FILE)
        ld de,(row_length)
        add hl,de
        inc hl
        inc hl
        jr show_runner

; Moves him to the cell at HL. He shows in inverse while he is inside a wall.
move_runner:
        ld de,(runner)
        ld a,(under_runner)
        ld (de),a
show_runner:
        ld (runner),hl
        ld a,(hl)
        ld (under_runner),a
        and INVERSE
        or RUNNER
        ld (hl),a
        ret

; Waits for the next turn. DE is then what the keys would add to his address, or 0.
next_direction:
        ld b,TURN_FRAMES
        call wait_frames
        call KEYBOARD
        ld a,l
        cpl
        ld c,a
        ld de,(row_length)
        and KEYS_DOWN
        ret nz
        ld hl,0
        sbc hl,de
        ex de,hl
        ld a,c
        and KEYS_UP
        ret nz
        ld de,-1
        ld a,c
        and KEYS_LEFT
        ret nz
        inc de
        ld a,c
        and KEYS_RIGHT
        ret z
        inc de
        ret

runner:         DEFW 0          ; his address in the display file
under_runner:   DEFB BLANK
