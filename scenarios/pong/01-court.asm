; Pong, chapter 1: the court and the scores.

        INCLUDE "src/start.asm"

main:
        ld hl,title_text
        call show_status
rest:
        jr rest

title_text:     DEFM "            P O N G             ", 0

        END start
