; Spirals, chapter 4: the whole game, which fits in 1K. Run to the X while the score runs down.
; The top row of keys is up and the bottom row is down. The left half of the two middle rows is
; left, and their right half is right.

        ORG 16514

main:
        IF DEFINED HARMLESS_EDIT
        nop
        ENDIF
        call draw_board
        call draw_score
        call place_runner
turn:
        call next_direction
        call count_down
        call run
        ld a,(under_runner)
        cp GOAL
        jr nz,turn
home:
        call print_inline
        DEFM "/HOME", 0
        ret

        INCLUDE "../common/zx81.asm"
        INCLUDE "src/board.asm"
        INCLUDE "src/runner.asm"
        INCLUDE "src/walls.asm"
        INCLUDE "src/score.asm"

        END main
