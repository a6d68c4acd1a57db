; How every chapter begins. The chapter's own code starts at main.

        ORG $8000

start:
        di
        call draw_court
        call show_scores
        jp main

        IF DEFINED HARMLESS_EDIT
        DEFS 3                  ; moves every routine and variable, and takes no time
        ENDIF

        INCLUDE "src/screen.asm"
        INCLUDE "src/court.asm"
        INCLUDE "src/scores.asm"
