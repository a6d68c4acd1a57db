; Space battle's second code block: the interrupt handler. It raises the game's tick flag.

        INCLUDE "src/layout.asm"

        ORG HANDLER

handler_entry:
        jr raise_tick
        DEFW 0                  ; FLAG_POINTER

raise_tick:
        push hl
        IF DEFINED BUG_FLAG_ADDRESS
        ld hl,23984             ; right, until the game gained a NOP
        ELSE
        ld hl,(FLAG_POINTER)
        ENDIF
        ld (hl),1
        pop hl
        ei
        reti
