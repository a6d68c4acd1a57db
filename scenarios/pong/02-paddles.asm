; Pong, chapter 2: two paddles that follow the keys.

        INCLUDE "src/start.asm"
        INCLUDE "src/paddles.asm"

main:
        ld hl,keys_text
        call show_status
        call draw_paddles
turn:
        call pace_turn
        call steer_paddles
        jr turn

keys_text:      DEFM "  A/Z      UP AND DOWN     0/O  ", 0

        END start
