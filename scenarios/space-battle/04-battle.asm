; Space battle, chapter 4: the whole game.

        INCLUDE "src/start.asm"
        INCLUDE "src/clock.asm"
        INCLUDE "src/ship.asm"
        INCLUDE "src/shot.asm"
        INCLUDE "src/enemies.asm"
        INCLUDE "src/battle.asm"

main:
        call start_clock
        call show_clock
        call show_title
between_games:
        call wait_for_start
        call new_game
new_wave:
        call next_wave
turn:
        call pace_turn
        call steer_ship
        call run_shot
        call test_shot
        call run_enemies
        call test_shot
        ld a,(ships)
        or a
        jr z,game_over
        ld a,(enemies_left)
        or a
        jr nz,turn
        jr new_wave

game_over:
        call show_defeat
        jr between_games

        END start
