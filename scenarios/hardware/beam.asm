; Every attribute on a chequered pattern, and border stripes whose edges show where the beam is.
; Between stripes it samples the floating bus.

ATTRIBUTES EQU $5800

        ORG $8000

main:
        ld hl,$4000
pattern:
        ld a,h
        and 4
        ld (hl),$F0
        jr z,pattern_next
        ld (hl),$0F
pattern_next:
        inc hl
        ld a,h
        cp HIGH ATTRIBUTES
        jr nz,pattern
colours:
        ld (hl),l
        inc hl
        ld a,h
        cp HIGH (ATTRIBUTES+768)
        jr nz,colours
        ei

each_frame:
        halt
        ld hl,samples
        ld c,0
stripe:
        ld a,c
        and 7
        out ($FE),a
        in a,($FF)
        ld (hl),a
        inc hl
        ld b,40
pause:
        djnz pause
        inc c
        ld a,c
        cp 90
        jr nz,stripe
        jr each_frame

samples:
        DS 90

        END main
