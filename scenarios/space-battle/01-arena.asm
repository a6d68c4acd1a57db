; Space battle, chapter 1: the frame, the status line and the graphics, all printed by the ROM.

        INCLUDE "src/start.asm"

main:
        ld bc,14 * 256 + 25
        ld de,GREEN * 256 + ENEMY_GRAPHIC
parade:
        call print_at
        dec c
        dec c
        inc e
        ld a,e
        cp BLAST_GRAPHIC + 1
        jr nz,parade
rest:
        halt
        jr rest

        END start
