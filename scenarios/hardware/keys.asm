; Keeps what each half-row of the keyboard, and then the Kempston joystick, last read as.

        ORG $8000

main:
        ei
        halt
        ld hl,rows
        ld bc,$FEFE
row:
        in a,(c)
        ld (hl),a
        inc hl
        rlc b
        jr c,row
        in a,($1F)
        ld (joystick),a
        jr main

rows:   DS 8
joystick:
        DB 0

        END main
