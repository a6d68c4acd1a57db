; Centipede, chapter 2: the centipede winds down through the mushrooms, and wraps to the top.

        INCLUDE "src/start.asm"
        INCLUDE "src/segments.asm"

main:
        call clear_screen
        call sow_mushrooms
        call hatch_centipede
tick:
        call wait_for_tick
        call time_to_crawl
        jr nz,tick
        call move_segments
        call draw_segments
        jr tick

        END start
