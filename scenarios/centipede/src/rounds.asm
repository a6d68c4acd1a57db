; Rounds and games. A round ends with the last segment or with a bite; three bites end the game.

LOSING_BITES    EQU 3
ROUND_POINTS    EQU 100

bitten:         DEFB 0

start_text:     DEFB AT_CODE, 20, 1, PAPER_CODE, 0, BRIGHT_CODE, 1, INK_CODE, 5
                DEFB "Q A O P SPACE or H J K L ENTER"
                DEFB AT_CODE, 21, 7, INK_CODE, 7, "PRESS FIRE TO PLAY"
start_text_end:
over_text:      DEFB AT_CODE, 11, 10, PAPER_CODE, 2, INK_CODE, 7, " GAME  OVER "
over_text_end:

; Waits for a fresh press of fire. How long that takes decides where the mushrooms grow.
wait_for_start:
        ld de,start_text
        ld bc,start_text_end - start_text
        call ROM_PRINT_STRING
wait_for_start_release:
        halt
        call read_controls
        bit FIRE,a
        jr nz,wait_for_start_release
wait_for_start_press:
        halt
        call random
        call read_controls
        bit FIRE,a
        jr z,wait_for_start_press
        ret

new_game:
        ld hl,0
        ld (points),hl
        xor a
        ld (bites),a
        ret

new_round:
        call clear_screen
        call show_scores
        call sow_mushrooms
        call hatch_centipede
        call stop_missile
        ld (bitten),a
        ld hl,PLAYER_START
        ld (player_cell),hl
        call draw_player
        ld hl,opening_tune
        jp play_tune

; Sets bitten if a segment shares the player's cell.
test_bites:
        ld hl,test_bite
        jp for_each_segment

test_bite:
        ld hl,(player_cell)
        or a
        sbc hl,de
        ret nz
        ld a,1
        ld (bitten),a
        ret

win_round:
        ld a,ROUND_POINTS
        call add_points
        call show_points
        ld hl,victory_tune
        jp play_tune

; Sets Z if that bite ends the game.
lose_round:
        ld hl,bites
        inc (hl)
        call show_scores
        ld a,2
        call ROM_BORDER
        ld hl,bitten_tune
        call play_tune
        xor a
        call ROM_BORDER
        ld a,(bites)
        cp LOSING_BITES
        ret

show_game_over:
        ld de,over_text
        ld bc,over_text_end - over_text
        jp ROM_PRINT_STRING
