; Boulders, chapter 4: the whole game, with three caves and three lives.

        INCLUDE "src/start.asm"
        INCLUDE "src/interrupt.asm"
        INCLUDE "src/player.asm"
        INCLUDE "src/stones.asm"
        INCLUDE "src/quest.asm"

main:
        call install_interrupt
game:
        call new_game
attempt:
        call enter_cave
step:
        call draw_map
        call show_figures
        ld a,(fate)
        cp DEAD
        jr z,died
        cp ESCAPED
        jr z,escaped_cave
        call wait_for_step
        call move_player
        call drop_stones
        jr step

died:
        call lose_life
        jr nz,attempt
        ld hl,defeat_news
        jr finish

escaped_cave:
        call leave_cave
        jr nz,attempt
        ld hl,victory_news
finish:
        call end_game
        jr game

        END start
