; Boulders, chapter 1: a map of tiles.

        INCLUDE "src/start.asm"

main:
        ld de,caves
        call load_cave
        call draw_map
rest:
        halt
        jr rest

        END start
