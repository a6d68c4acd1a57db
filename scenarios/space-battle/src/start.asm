; How every chapter begins. The chapter's own code starts at main.

        INCLUDE "src/layout.asm"

        ORG GAME

start:
        IF DEFINED HARMLESS_EDIT || DEFINED BUG_FLAG_ADDRESS
        nop                     ; moves tick_flag, and everything after it
        ENDIF
        jp set_up

tick_flag:      DEFB 0          ; raised by the handler, lowered by take_tick

set_up:
        ld sp,HANDLER           ; CLEAR left BASIC's stack very little room
        ld a,WHITE
        ld (ATTR_P),a
        ld (BORDCR),a
        xor a
        out (ULA_PORT),a
        ld hl,graphics
        ld (UDG),hl
        call draw_arena
        jp main

        INCLUDE "src/print.asm"
        INCLUDE "src/arena.asm"
        INCLUDE "src/graphics.asm"
