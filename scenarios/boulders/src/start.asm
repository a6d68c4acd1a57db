; How every chapter begins. The chapter's own code starts at main.

        ORG $8000

start:
        IF DEFINED HARMLESS_EDIT
        nop                     ; moves every routine and variable
        ENDIF
        call draw_surround
        jp main

        INCLUDE "src/tiles.asm"
        INCLUDE "src/map.asm"
        INCLUDE "src/caves.asm"
        INCLUDE "src/surround.asm"
