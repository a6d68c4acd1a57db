; Space battle, chapter 3: one shot at a time.

        INCLUDE "src/start.asm"
        INCLUDE "src/clock.asm"
        INCLUDE "src/ship.asm"
        INCLUDE "src/shot.asm"

main:
        call start_clock
        call show_clock
        call draw_ship
turn:
        call pace_turn
        call steer_ship
        call run_shot
        jr turn

        END start
