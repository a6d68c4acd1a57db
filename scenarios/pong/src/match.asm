; The rules: starting, serving, scoring and winning.

WINNING_POINTS  EQU 15
SERVE_PAUSE     EQU 50000       ; counts of delay; over a third of a second

serves:         DEFB 0          ; picks each serve's slope

welcome_text:   DEFM "5 PLAY  1-3 SPEED  KEYS A/Z 0/O ", 0
playing_text:   DEFM "  A/Z      FIRST TO 15     0/O  ", 0
left_won_text:  DEFM "  LEFT WINS!     5 PLAYS AGAIN  ", 0
right_won_text: DEFM "  RIGHT WINS!    5 PLAYS AGAIN  ", 0

; Waits for 5. The speed can be chosen meanwhile.
wait_for_start:
        call choose_speed
        ld a,KEYS_1_TO_5
        in a,(ULA_PORT)
        bit 4,a
        jr nz,wait_for_start
        ret

new_game:
        xor a
        ld (serves),a
        IF DEFINED BUG_NO_RESET
        ld hl,(left_points)     ; the last winner still has 15, and wins again at once
        ELSE
        ld hl,0
        ENDIF
        ld (left_points),hl     ; and right_points
        call show_scores
        ld hl,playing_text
        call show_status
        ; falls into serve_from_left

serve_from_left:
        ld a,(left_paddle + PADDLE_Y)
        ld bc,1 * 256 + LEFT_FACE
        jr serve

serve_from_right:
        ld a,(right_paddle + PADDLE_Y)
        ld bc,255 * 256 + RIGHT_FACE
        ; falls into serve

; Puts the ball on the middle of the paddle at y = A, at x = C, with heading B.
serve:
        add a,(PADDLE_HEIGHT - BALL_SIZE) / 2
        ld h,a
        ld l,0
        ld (ball_y_part),hl
        ld a,c
        ld (ball_x),a
        ld a,b
        ld (ball_heading),a
        ld hl,serves
        ld a,(hl)
        add a,5                 ; five at a time visits all eight slopes, out of order
        ld (hl),a
        sub 4
        call choose_slope
        call draw_ball
        ld bc,SERVE_PAUSE
        jp delay

; The ball is out: the player who sent it scores, and serves.
award_point:
        call rub_out_ball
        call draw_paddles
        call point_sound
        ld a,(ball_heading)
        dec a
        jr nz,score_right
        ; falls into score_left

score_left:
        ld hl,left_points
        inc (hl)
        call show_scores
        jr serve_from_left

score_right:
        ld hl,right_points
        inc (hl)
        call show_scores
        jr serve_from_right

; Sets Z, and points HL at the news, if either player has won.
find_winner:
        ld hl,left_won_text
        ld a,(left_points)
        cp WINNING_POINTS
        IF DEFINED BUG_SCORE_OVERRUN
        nop                     ; the left player's win is overlooked
        ELSE
        ret z
        ENDIF
        ld hl,right_won_text
        ld a,(right_points)
        cp WINNING_POINTS
        ret
