; Workloads that each lean on one path of the emulator, chosen by a name. They all run for ever.
        IF DEFINED SLOW_MEMORY
        org $6000
        ELSE
        org $8000
        ENDIF

start:  di
again:
        IF DEFINED BLOCKS       ; a back buffer copied to the screen, and back
        ld hl, $c000
        ld de, $4000
        ld bc, 6912
        ldir
        dec hl
        dec de
        ex de, hl
        ld bc, 6912
        lddr
        ENDIF

        IF DEFINED BEEPER       ; a falling note, with the border in step
        dec e
        ld c, 60
period: xor $17
        out ($fe), a
        ld b, e
pause:  djnz pause
        dec c
        jr nz, period
        ENDIF

        IF DEFINED BORDER       ; stripes as narrow as they can be
        REPT 32
        out ($fe), a
        inc a
        ENDM
        ENDIF

        IF DEFINED KEY_WAIT     ; for any key, which never comes
        xor a
        in a, ($fe)
        cpl
        and 31
        jr z, again
        ENDIF

        IF DEFINED FLOATING     ; waits for the beam to reach an attribute, which it never does
        ld a, $28
        in a, ($ff)
        cp $55
        jr nz, again
        ENDIF

        IF DEFINED PAGING       ; a byte in each bank in turn
        ld bc, $7ffd
        inc a
        and 7
        or $10
        out (c), a
        ld hl, $c000
        inc (hl)
        ENDIF

        IF DEFINED SHIFTS       ; the screen scrolled by a pixel
        ld hl, $57ff
shift:
        REPT 16
        rl (hl)
        dec hl
        ENDM
        bit 6, h
        jr nz, shift
        ENDIF

        IF DEFINED SHORTEST     ; as many instructions as a frame can hold
        REPT 64
        inc a
        add a, b
        ld c, a
        rlca
        ENDM
        ENDIF

        IF DEFINED STACK_FILL   ; the screen wiped by pushing onto it
        ld sp, $5800
        ld b, 192
wipe:
        REPT 16
        push de
        ENDM
        djnz wipe
        inc de
        ENDIF

        IF DEFINED REWRITES     ; a routine copied afresh each time that it is run
        ld hl, model
        ld de, $9000
        ld bc, model_end - model
        ldir
        call $9000
        jp again
model:
        REPT 32
        inc a
        add a, b
        ld c, a
        rlca
        ENDM
        ret
model_end:
        ENDIF

        IF DEFINED DICE         ; branches that no host can guess
        ld hl, 1
throw:  add hl, hl
        jr nc, heads
        ld a, l
        xor $2d
        ld l, a
heads:  jp throw
        ENDIF
        jp again
        end start
