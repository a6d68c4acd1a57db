; The ball. It sees what it will hit by looking at the screen.

BALL            EQU LETTER_A+'O'-'A'

; Serves a ball and plays until it is lost or no bricks are left. The bat moves on every tick and
; the ball on every other.
play_ball:
        call serve
play_ball_turn:
        call bat_tick
        call bat_tick
        call move_ball
        ret z
        ld a,(bricks_left)
        and a
        jr nz,play_ball_turn
        ret

bat_tick:
        ld a,(tick_frames)
        ld b,a
        call wait_frames
        jp steer_bat

; Sends the ball up from just above the middle of the bat.
serve:
        ld hl,(bat)
        ld de,BAT_CELLS/2-ROW
        add hl,de
        ld (ball),hl
        ld (hl),BALL
        ld hl,-ROW
        ld (along),hl

; Picks left or right, or one time in four straight on.
pick_slant:
        call random
        ld hl,0
        cp 64
        jr c,pick_slant_done
        inc hl
        cp 160
        jr c,pick_slant_done
        ld hl,-1
pick_slant_done:
        ld (across),hl
        ret

; A is the high byte of SEED = 77 * SEED + 12345.
random:
        ld de,(SEED)
        ld hl,12345
        ld b,77
random_add:
        add hl,de
        djnz random_add
        ld (SEED),hl
        ld a,h
        ret

; Bounces off what is beside, ahead or in the corner between, then moves if the way is clear.
; Gives Z if the ball has reached the floor.
move_ball:
        ld hl,(ball)
        ld (hl),BLANK
        ld de,(across)
        call strike
        call nz,turn_across
        ld de,(along)
        call strike
        call nz,turn_along
        call slant_step
        call strike
        jr z,move_ball_clear
        push af
        call turn_across
        pop af
        call turn_along
        ld hl,(ball)
        jr move_ball_show
move_ball_clear:
        ld a,(hl)
        cp FLOOR
        ret z
move_ball_show:
        ld (ball),hl
        ld a,BALL
        ld (hl),a
        and a
        ret

slant_step:
        ld hl,(across)
        ld de,(along)
        add hl,de
        ex de,hl
        ret

; Looks at the cell DE away from the ball, whose address it leaves in HL and contents in A. Gives
; NZ if that is solid. A brick breaks.
strike:
        ld hl,(ball)
        add hl,de
        ld a,(hl)
        cp BRICK
        jr z,break_brick
        cp FLOOR
        ret z
        and a
        ret
break_brick:
        ld (hl),BLANK
        call score_brick
        ld a,BRICK
        and a
        ret

turn_across:
        ld de,(across)
        call negate
        ld (across),hl
        ret

; A is what the ball hit. It leaves the bat at a random slant.
turn_along:
        cp BAT
        call z,pick_slant
        ld de,(along)
        call negate
        ld (along),hl
        ret

; HL = -DE.
negate:
        ld hl,0
        and a
        sbc hl,de
        ret
