; The player, who walks anywhere that has no mushroom.

PLAYER_START    EQU BOTTOM_ROW * 256 + PATH_COLUMN

; Bits of the controls.
GO_RIGHT        EQU 0
GO_LEFT         EQU 1
GO_DOWN         EQU 2
GO_UP           EQU 3
FIRE            EQU 4

player_cell:
player_column:  DEFB LOW PLAYER_START
player_row:     DEFB HIGH PLAYER_START
player_resting: DEFB 0          ; a step is followed by a tick of rest
controls:       DEFB 0

; Two keys for each control, highest bit first. A key is its half-row and its bit.
key_table:
        DEFB $7F, %00001, $BF, %00001   ; SPACE, ENTER
        DEFB $FB, %00001, $BF, %00100   ; Q, K
        DEFB $FD, %00001, $BF, %01000   ; A, J
        DEFB $DF, %00010, $BF, %10000   ; O, H
        DEFB $DF, %00001, $BF, %00010   ; P, L

; Returns the controls in A, and keeps them for the rest of the tick.
read_controls:
        ld hl,key_table
        ld bc,5 * 256
read_controls_next:
        call read_key
        ld e,a
        call read_key
        or e
        add a,$FF               ; carry if either is down
        rl c
        djnz read_controls_next
        ld a,c
        ld (controls),a
        ret

; Returns A non-zero if the key at HL is down, and steps HL on.
read_key:
        ld a,(hl)
        inc hl
        in a,($FE)
        cpl
        and (hl)
        inc hl
        ret

move_player:
        call read_controls
        ld hl,player_resting
        srl (hl)
        ret c
        and (1 << FIRE) - 1
        ret z
        inc (hl)
        ld de,(player_cell)
        call step_by_controls
        ld a,e
        cp COLUMNS
        ret nc
        ld a,d
        sub TOP_ROW
        cp BOTTOM_ROW - TOP_ROW + 1
        ret nc
        call is_mushroom
        ret z
        push de
        ld de,(player_cell)
        call erase_cell
        pop de
        ld (player_cell),de
        ; falls into draw_player

draw_player:
        ld de,(player_cell)
        ld bc,player_sprite
        jp draw_cell

; Moves cell DE as the controls in A ask.
step_by_controls:
        rra
        jr nc,step_by_controls_left
        inc e
step_by_controls_left:
        rra
        jr nc,step_by_controls_down
        dec e
step_by_controls_down:
        rra
        jr nc,step_by_controls_up
        inc d
step_by_controls_up:
        rra
        ret nc
        dec d
        ret

player_sprite:
        DEFB $45
        DEFB %00011000
        DEFB %00011000
        DEFB %00111100
        DEFB %01011010
        DEFB %11011011
        DEFB %11111111
        DEFB %11111111
        DEFB %10100101
