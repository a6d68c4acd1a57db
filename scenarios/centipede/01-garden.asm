; Centipede, chapter 1: fifty mushrooms, and a player who walks between them.

        INCLUDE "src/start.asm"
        INCLUDE "src/player.asm"

main:
        call clear_screen
        call sow_mushrooms
        call draw_player
tick:
        call wait_for_tick
        call move_player
        jr tick

        END start
