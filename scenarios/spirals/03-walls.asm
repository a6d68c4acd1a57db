; Spirals, chapter 3: a wall holds a runner who hits it, until he backs out the way he came.

        ORG 16514

main:
        call draw_board
        call place_runner
turn:
        call next_direction
        call run
        jr turn

        INCLUDE "../common/zx81.asm"
        INCLUDE "src/board.asm"
        INCLUDE "src/runner.asm"
        INCLUDE "src/walls.asm"

        END main
