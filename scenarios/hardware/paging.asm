; What a 128K adds: eight banks, half of them contended, a second screen, the AY chip and the lock.

PAGING          EQU $7FFD
BASIC_ROM       EQU $10
SECOND_SCREEN   EQU $08
LOCK            EQU $20
AY_SELECT       EQU $FFFD
AY_WRITE        EQU $BFFD
MARK            EQU $E000

        ORG $8000

main:
        di
        ld sp,$BF00
        ld e,7
mark_bank:
        ld a,e
        call page
        ld a,e
        ld (MARK),a
        call busy
        dec e
        jp p,mark_bank

        ld a,7
        call page
        ld hl,$D800
colour:
        ld a,l
        add a,a
        add a,a
        add a,a
        and $38
        ld (hl),a
        inc hl
        ld a,h
        cp $DB
        jr nz,colour

        ld hl,tone
play:
        ld bc,AY_SELECT
        ld a,(hl)
        out (c),a
        inc hl
        ld b,HIGH AY_WRITE
        ld a,(hl)
        out (c),a
        inc hl
        bit 7,(hl)
        jr z,play
        ld b,HIGH AY_SELECT
        in a,(c)
        ld (read_back),a

        ld a,3+SECOND_SCREEN+LOCK
        call page
        ld a,4
        call page
rest:
        jr rest

page:
        or BASIC_ROM
        ld bc,PAGING
        out (c),a
        ret

; Reads the paged bank for about half a frame.
busy:
        ld bc,900
busy_next:
        ld a,(MARK)
        dec bc
        ld a,b
        or c
        jr nz,busy_next
        ret

; Registers and values. The last has more bits than its register holds.
tone:   DB 7,$3E, 8,15, 0,$FC, 1,$F1, $FF
read_back:
        DB 0

        END main
