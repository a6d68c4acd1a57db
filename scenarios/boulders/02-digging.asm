; Boulders, chapter 2: an interrupt, and a player who digs. The stones hang where they are.

        INCLUDE "src/start.asm"
        INCLUDE "src/interrupt.asm"
        INCLUDE "src/player.asm"

main:
        call install_interrupt
        ld de,caves
        call load_cave
step:
        call draw_map
        ld a,(fate)
        cp DIGGING
        jr nz,rest
        call wait_for_step
        call move_player
        jr step

rest:
        halt
        jr rest

        END start
