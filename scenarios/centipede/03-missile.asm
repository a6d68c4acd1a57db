; Centipede, chapter 3: a missile and a score. The centipede cannot bite yet.

        INCLUDE "src/start.asm"
        INCLUDE "src/player.asm"
        INCLUDE "src/segments.asm"
        INCLUDE "src/missile.asm"
        INCLUDE "src/scores.asm"

main:
        call clear_screen
        call show_scores
        call sow_mushrooms
        call hatch_centipede
tick:
        call wait_for_tick
        call move_player
        call move_fighters
        call draw_missile
        call draw_player
        call update_points
        jr tick

        END start
