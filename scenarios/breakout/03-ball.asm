; Breakout, chapter 3: a ball that bounces, breaks bricks and scores, and is served without end.

        ORG 16514

main:
        call draw_court
        call place_bat
        ld a,4
        ld (tick_frames),a
again:
        call play_ball
        jr again

        INCLUDE "../common/zx81.asm"
        INCLUDE "src/court.asm"
        INCLUDE "src/bat.asm"
        INCLUDE "src/ball.asm"
        INCLUDE "src/score.asm"

        END main
