; Boulders, chapter 3: stones fall, and crush.

        INCLUDE "src/start.asm"
        INCLUDE "src/interrupt.asm"
        INCLUDE "src/player.asm"
        INCLUDE "src/stones.asm"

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
        call drop_stones
        jr step

rest:
        halt
        jr rest

        END start
