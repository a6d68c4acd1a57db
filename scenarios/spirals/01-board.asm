; Spirals, chapter 1: the board, printed from the data that follows a CALL.

        ORG 16514

main:
        call draw_board
rest:
        jr rest

        INCLUDE "../common/zx81.asm"
        INCLUDE "src/board.asm"

        END main
