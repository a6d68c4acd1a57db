; The handler enables interrupts at once, so it is entered a second time whenever INT is still low.
; The main loop's uneven length moves the first entry about from frame to frame.

VECTORS EQU $8100
HANDLER EQU $8282

        ORG $8000

main:
        di
        ld a,HIGH VECTORS
        ld i,a
        im 2
        ld de,0
        ei
spin:
        ld a,0
        nop
        jr spin

        DS VECTORS-$
        DS 257,HIGH HANDLER
        DS HANDLER-$

entered:
        ei
        nop
        inc de
        ret

        END main
