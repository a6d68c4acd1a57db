; Breakout, chapter 1: the walls, the bricks and the floor, written straight to the display file.

        ORG 16514

main:
        call draw_court
rest:
        jr rest

        INCLUDE "../common/zx81.asm"
        INCLUDE "src/court.asm"

        END main
