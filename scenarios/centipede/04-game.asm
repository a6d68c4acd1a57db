; Centipede, chapter 4: the whole game. It follows loader.bas and title.asm on the tape.

        INCLUDE "src/start.asm"
        INCLUDE "src/player.asm"
        INCLUDE "src/segments.asm"
        INCLUDE "src/missile.asm"
        INCLUDE "src/scores.asm"
        INCLUDE "src/tunes.asm"
        INCLUDE "src/rounds.asm"

main:
        call wait_for_start
        call new_game
round:
        call new_round
tick:
        call wait_for_tick
        call move_player
        call test_bites         ; the player walked into a segment
        call move_fighters
        call draw_missile
        call draw_player
        call test_bites         ; a segment walked into the player
        call update_points
        ld a,(bitten)
        or a
        jr nz,round_lost
        ld a,(segments_left)
        or a
        jr nz,tick
        call win_round
        jr round

round_lost:
        call lose_round
        jr nz,round
        call show_game_over
        jr main

        END start
