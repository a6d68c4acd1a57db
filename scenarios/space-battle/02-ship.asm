; Space battle, chapter 2: a ship that the interrupt lets move once a frame.

        INCLUDE "src/start.asm"
        INCLUDE "src/clock.asm"
        INCLUDE "src/ship.asm"

main:
        call start_clock
        call show_clock
        call draw_ship
turn:
        call pace_turn
        call steer_ship
        jr turn

        END start
