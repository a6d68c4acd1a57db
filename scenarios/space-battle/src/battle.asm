; Hits, crashes, waves and the figures that count them.

FIRST_SHIPS     EQU 5

score:          DEFW 0          ; packed decimal, low digits first
ships:          DEFB 0
wave:           DEFB 0          ; packed decimal

score_place:    DEFB AT_CODE, 1, 1, END_OF_TEXT
ships_place:    DEFB AT_CODE, 1, 8, END_OF_TEXT
wave_place:     DEFB AT_CODE, 1, 14, END_OF_TEXT

title_text:     DEFB "S P A C E   B A T T L E", END_OF_TEXT
keys_text:      DEFB "Z LEFT   X RIGHT   V FIRE", END_OF_TEXT
start_text:     DEFB " PRESS V TO START ", END_OF_TEXT
over_text:      DEFB " YOUR FLEET IS LOST ", END_OF_TEXT
parade_text:
        DEFB INK_CODE, 4, ENEMY_GRAPHIC, "    ", INK_CODE, 3, ENEMY_GRAPHIC + 2, "    "
        DEFB INK_CODE, 6, ENEMY_GRAPHIC + 4, "    ", INK_CODE, 2, ENEMY_GRAPHIC + 6, END_OF_TEXT

show_title:
        ld hl,title_text
        ld bc,19 * 256 + 28
        ld d,YELLOW
        call print_text_at
        ld hl,parade_text
        ld bc,16 * 256 + 24
        call print_text_at
        ld hl,keys_text
        ld bc,13 * 256 + 29
        ld d,CYAN
        jp print_text_at

show_defeat:
        ld hl,over_text
        ld bc,13 * 256 + 26
        ld d,RED
        jp print_text_at

; Waits for a fresh press of V, and for its release so that it does not fire.
wait_for_start:
        ld hl,start_text
        ld bc,10 * 256 + 25
        ld d,WHITE
        call print_text_at
        ld b,0
        call wait_for_fire_key
        ld b,1 << FIRE_KEY
        call wait_for_fire_key
        ld b,0
        ; falls into wait_for_fire_key

; Waits until V's bit is as in B.
wait_for_fire_key:
        halt
        call read_keys
        and 1 << FIRE_KEY
        cp b
        jr nz,wait_for_fire_key
        ret

new_game:
        ld hl,0
        ld (score),hl
        ld (ticks),hl           ; and seconds
        xor a
        ld (wave),a
        ld a,FIRST_SHIPS
        ld (ships),a
        ld a,SLOWEST_TURNS + 1
        ld (enemy_turns),a
        ld a,SHIP_START
        ld (ship_x),a
        ret

; Each wave is faster than the last.
next_wave:
        xor a
        ld (shot_line),a
        ld hl,enemy_turns
        ld a,(hl)
        cp FASTEST_TURNS
        jr z,next_wave_draw
        dec (hl)
next_wave_draw:
        call draw_arena
        ld hl,wave
        call count_up
        ld hl,wave_place
        call show_figure
        call show_score
        call show_ships
        call show_clock
        call launch_enemies
        jp draw_ship

show_ships:
        ld a,(ships)
        ld hl,ships_place
        jp show_figure

show_score:
        ld hl,score_place
        call begin_status
        ld a,(score + 1)
        call print_digits
        ld a,(score)
        call print_digits
        ld a,'0'
        rst $10
        jp end_status

; Call it after the shot moves and again after an enemy does, so that they cannot swap places.
test_shot:
        ld ix,enemies
        ld de,ENEMY_SIZE
        ld hl,(shot_place)
        ld a,h
        or a
        ret z
        ld b,ENEMIES
test_shot_next:
        ld a,(ix + ENEMY_LINE)
        cp h
        jr nz,test_shot_miss
        ld a,(ix + ENEMY_PLACE)
        cp l
        jr z,score_hit
test_shot_miss:
        add ix,de
        djnz test_shot_next
        ret

score_hit:
        call remove_shot
        call destroy_enemy
        ld hl,score
        call count_up
        inc hl
        call c,count_up
        jr show_score

; An enemy that comes down on the ship destroys both. A near miss only needs the ship redrawn.
test_crash:
        ld a,(ix + ENEMY_LINE)
        cp SHIP_LINE + 1
        jp z,draw_ship
        ret nc
        ld a,(ship_x)
        add a,3                 ; the left wing
        call ship_line_place
        ld a,c
        cp (ix + ENEMY_PLACE)
        ret c
        ld a,(ship_x)
        add a,12                ; the right wing
        call ship_line_place
        ld a,(ix + ENEMY_PLACE)
        cp c
        ret c
        ; falls into lose_ship

lose_ship:
        call destroy_enemy
        ld l,254
        call chirp
        ld hl,ships
        dec (hl)
        call show_ships
        jp draw_ship
