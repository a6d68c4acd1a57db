; Pong, chapter 3: a ball with three speeds. Nobody scores yet: it comes back off the sides.

        INCLUDE "src/start.asm"
        INCLUDE "src/paddles.asm"
        INCLUDE "src/sound.asm"
        INCLUDE "src/ball.asm"

main:
        ld hl,practice_text
        call show_status
        call draw_paddles
        call draw_ball
turn:
        call pace_turn
        call steer_paddles
        call choose_speed
        call time_ball
        call ball_is_out
        call z,reverse_ball
        jr turn

practice_text:  DEFM "  A/Z      1-3 SET SPEED   0/O  ", 0

        END start
