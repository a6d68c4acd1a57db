; Spirals, chapter 2: a runner, whom the keys steer and the walls merely stop.

        ORG 16514

main:
        call draw_board
        call place_runner
turn:
        call next_direction
        ld hl,(runner)
        add hl,de
        ld a,(hl)
        cp WALL
        call nz,move_runner
        jr turn

        INCLUDE "../common/zx81.asm"
        INCLUDE "src/board.asm"
        INCLUDE "src/runner.asm"

        END main
