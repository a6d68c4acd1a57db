; The ball: its speed, its flight and its picture.

BALL_SIZE       EQU 6
BALL_RIGHTMOST  EQU 256 - BALL_SIZE
LEFT_FACE       EQU 16          ; ball_x when it touches the left paddle
RIGHT_FACE      EQU 240 - BALL_SIZE

; Turns for each pixel that the ball moves.
SLOW_TURNS      EQU 6
MEDIUM_TURNS    EQU 4
FAST_TURNS      EQU 3

ball_x:         DEFB LEFT_FACE
ball_y_part:    DEFB 0          ; 256ths of a pixel; with ball_y it makes a word
ball_y:         DEFB 89
ball_heading:   DEFB 1          ; 1 is right, -1 is left
ball_slope:     DEFW -176       ; 256ths of a pixel down for each pixel along
ball_turns:     DEFB SLOW_TURNS
ball_wait:      DEFB 0          ; turns since it last moved

; Keys 1, 2 and 3 set the speed.
choose_speed:
        ld hl,ball_turns
        ld a,KEYS_1_TO_5
        in a,(ULA_PORT)
        rra
        jr c,choose_speed_2
        ld (hl),SLOW_TURNS
choose_speed_2:
        rra
        jr c,choose_speed_3
        ld (hl),MEDIUM_TURNS
choose_speed_3:
        rra
        ret c
        ld (hl),FAST_TURNS
        ret

; Counts a turn, and moves the ball if it has waited enough of them.
time_ball:
        ld hl,ball_wait
        inc (hl)
        ld a,(ball_turns)
        ld b,a
        ld a,(hl)
        cp b
        IF DEFINED BUG_SPEED_STALL
        ret nz                  ; a count that is past a new limit must go all the way round
        ELSE
        ret c
        ENDIF
        ld (hl),0
        ; falls into move_ball

move_ball:
        call ball_position
        push bc
        call rub_out_ball
        ld a,(ball_heading)
        ld hl,ball_x
        add a,(hl)
        ld (hl),a
        call climb_ball
        pop bc
        push af
        push bc
        call draw_ball
        pop bc
        call mend_court
        pop af
        call c,wall_sound
        jp meet_paddles

; Follows the slope, or turns at a wall and sets carry.
climb_ball:
        ld hl,(ball_y_part)
        ld de,(ball_slope)
        add hl,de
        ld a,h
        sub COURT_TOP
        cp COURT_BOTTOM - COURT_TOP - BALL_SIZE + 1
        jr nc,climb_ball_turn
        ld (ball_y_part),hl
        or a
        ret
climb_ball_turn:
        ld hl,0
        sbc hl,de
        ld (ball_slope),hl
        scf
        ret

; Returns the ball's y in B and its x in C.
ball_position:
        ld a,(ball_y)
        ld b,a
        ld a,(ball_x)
        ld c,a
        ret

; Points HL at the ball's first byte on the screen and IX at its shape; B = rows, C = shift.
locate_ball:
        call ball_position
        call pixel_address
        ld a,c
        and 7
        ld c,a
        ld b,BALL_SIZE
        ld ix,ball_shape
        ret

; Returns the row at IX in DE, moved C pixels right, and steps IX on.
shift_ball_row:
        ld d,(ix + 0)
        inc ix
        ld e,0
        ld a,c
shift_ball_row_pixel:
        dec a
        ret m
        srl d
        rr e
        jr shift_ball_row_pixel

draw_ball:
        call locate_ball
draw_ball_line:
        call shift_ball_row
        ld a,d
        or (hl)
        ld (hl),a
        inc hl
        ld a,e
        or (hl)
        ld (hl),a
        dec hl
        call next_scanline
        djnz draw_ball_line
        ret

; Clears the ball's pixels, and with them anything that it covered.
rub_out_ball:
        call locate_ball
rub_out_ball_line:
        call shift_ball_row
        ld a,d
        cpl
        and (hl)
        ld (hl),a
        inc hl
        ld a,e
        cpl
        and (hl)
        ld (hl),a
        dec hl
        call next_scanline
        djnz rub_out_ball_line
        ret

; Draws again whatever the ball covered when it was at y = B, x = C.
mend_court:
        ld a,c
        sub LEFT_FACE
        cp RIGHT_FACE - LEFT_FACE + 1
        jp nc,draw_paddles
        ld a,c
        sub NET_X - BALL_SIZE
        cp BALL_SIZE + 2
        ld e,BALL_SIZE
        jp c,draw_net
        ; falls into mend_scores

mend_scores:
        ld a,b
        sub SCORE_Y - BALL_SIZE
        cp DIGIT_HEIGHT + BALL_SIZE
        ret nc
        ld a,c
        sub LEFT_SCORE_X - BALL_SIZE
        cp RIGHT_SCORE_X + 16 - LEFT_SCORE_X + BALL_SIZE
        ret nc
        IF DEFINED BUG_ERASED_DIGITS
        ret                     ; the ball leaves a hole through the digits
        ELSE
        jp draw_scores
        ENDIF

; Returns the ball if it has come to a paddle. The nearer the paddle's end, the steeper.
meet_paddles:
        ld a,(ball_heading)
        dec a
        ld hl,right_paddle
        ld b,RIGHT_FACE
        jr z,meet_paddles_face
        ld hl,left_paddle
        ld b,LEFT_FACE
meet_paddles_face:
        ld a,(ball_x)
        cp b
        ret nz
        ld a,(ball_y)
        add a,BALL_SIZE - 1
        sub (hl)
        cp PADDLE_HEIGHT + BALL_SIZE - 1
        ret nc
        add a,2
        rrca
        rrca
        call choose_slope
        call paddle_sound
        ; falls into reverse_ball

reverse_ball:
        ld a,(ball_heading)
        neg
        ld (ball_heading),a
        ret

; Gives the ball slope number A, modulo 8.
choose_slope:
        and 7
        add a,a
        ld e,a
        ld d,0
        ld hl,slopes
        add hl,de
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld (ball_slope),de
        ret

; Sets Z if the ball is about to leave by either side.
ball_is_out:
        ld a,(ball_heading)
        ld hl,ball_x
        add a,(hl)
        ret z
        cp BALL_RIGHTMOST
        ret

slopes:         DEFW -256, -176, -96, -32, 32, 96, 176, 256

ball_shape:
        DEFB %01111000
        DEFB %11111100
        DEFB %11111100
        DEFB %11111100
        DEFB %11111100
        DEFB %01111000
