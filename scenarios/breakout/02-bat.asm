; Breakout, chapter 2: the bat.

        ORG 16514

main:
        call draw_court
        call place_bat
tick:
        ld b,4
        call wait_frames
        call steer_bat
        jr tick

        INCLUDE "../common/zx81.asm"
        INCLUDE "src/court.asm"
        INCLUDE "src/bat.asm"

        END main
