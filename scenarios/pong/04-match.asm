; Pong, chapter 4: the whole game, first to 15.

        INCLUDE "src/start.asm"
        INCLUDE "src/paddles.asm"
        INCLUDE "src/sound.asm"
        INCLUDE "src/ball.asm"
        INCLUDE "src/match.asm"

main:
        call draw_paddles
        ld hl,welcome_text
between_games:
        call show_status
        call wait_for_start
        call new_game
rally:
        call find_winner
        jr z,game_over
turn:
        call pace_turn
        call steer_paddles
        call choose_speed
        call time_ball
        call ball_is_out
        jr nz,turn
        call award_point
        jr rally

game_over:
        push hl
        call rub_out_ball
        pop hl
        jr between_games

        END start
