; Breakout, chapter 4: the whole game. Any key on the left half of the keyboard moves the bat
; left, and any on the right half moves it right. There are three balls, each faster than the
; last. The game returns to its caller when the balls or the bricks run out.

        ORG 16514

BALLS           EQU 3

main:
        IF DEFINED HARMLESS_EDIT
        nop
        ENDIF
        call draw_court
        call place_bat
        ld a,BALLS
next_ball:
        ld (balls_left),a
        ld hl,(D_FILE)
        ld de,BALLS_DIGIT
        add hl,de
        add a,INVERSE+ZERO
        ld (hl),a
        ld a,(balls_left)
        and a
        ret z
        inc a
        ld (tick_frames),a
        call play_ball
        ld a,(bricks_left)
        and a
        ret z
        ld a,(balls_left)
        dec a
        jr next_ball

        INCLUDE "../common/zx81.asm"
        INCLUDE "src/court.asm"
        INCLUDE "src/bat.asm"
        INCLUDE "src/ball.asm"
        INCLUDE "src/score.asm"

        END main
