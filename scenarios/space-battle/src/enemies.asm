; The enemies, which fly diagonally and bounce off the frame. They take turns to move.

ENEMIES         EQU 8
SLOWEST_TURNS   EQU 7           ; turns between one enemy's move and the next one's
FASTEST_TURNS   EQU 2

; An enemy, which routines take in IX.
ENEMY_PLACE     EQU 0
ENEMY_LINE      EQU 1           ; 0 once it is destroyed
ENEMY_ACROSS    EQU 2           ; each step is 1 or -1
ENEMY_UP        EQU 3
ENEMY_SIZE      EQU 4

enemies:        DEFS ENEMIES * ENEMY_SIZE
enemies_left:   DEFB 0
enemy_next:     DEFB 0
enemy_turns:    DEFB SLOWEST_TURNS
enemy_wait:     DEFB 0

formation:
        DEFB 29, 22, -1, -1
        DEFB 25, 19, -1,  1
        DEFB 22, 21,  1, -1
        DEFB 18, 16,  1,  1
        DEFB 15, 20, -1, -1
        DEFB 11, 17, -1,  1
        DEFB  8, 23,  1, -1
        DEFB  4, 18,  1,  1

enemy_colours:  DEFB GREEN, MAGENTA, YELLOW, RED

launch_enemies:
        ld hl,formation
        ld de,enemies
        ld bc,ENEMIES * ENEMY_SIZE
        ldir
        ld a,ENEMIES
        ld (enemies_left),a
        ld a,1
        ld (enemy_wait),a
        ret

run_enemies:
        ld hl,enemy_wait
        dec (hl)
        ret nz
        ld a,(enemy_turns)
        ld (hl),a
        ld a,(enemy_next)
        inc a
        and ENEMIES - 1
        ld (enemy_next),a
        add a,a
        add a,a
        ld e,a
        ld d,0
        ld ix,enemies
        add ix,de
        ; falls into move_enemy

move_enemy:
        call enemy_place
        ret z
        call erase_place
        ld a,c
        add a,(ix + ENEMY_ACROSS)
        ld (ix + ENEMY_PLACE),a
        ld de,LEFT_PLACE * 256 + RIGHT_PLACE
        ld l,(ix + ENEMY_ACROSS)
        call bounce
        ld (ix + ENEMY_ACROSS),l
        ld a,b
        add a,(ix + ENEMY_UP)
        ld (ix + ENEMY_LINE),a
        ld de,TOP_LINE * 256 + SHIP_LINE
        ld l,(ix + ENEMY_UP)
        call bounce
        ld (ix + ENEMY_UP),l
        call draw_enemy
        jp test_crash

; Turns step L round if A has reached the highest value, D, or the lowest, E.
bounce:
        cp d
        jr nz,bounce_low
        ld l,-1
bounce_low:
        cp e
        ret nz
        ld l,1
        ret

; Returns the enemy's place in BC. Sets Z if it is destroyed.
enemy_place:
        ld c,(ix + ENEMY_PLACE)
        ld b,(ix + ENEMY_LINE)
        ld a,b
        or a
        ret

; Its number gives its kind and colour, and its line gives its pose.
draw_enemy:
        call enemy_place
        ld a,(enemy_next)
        and 3
        ld e,a
        ld d,0
        ld hl,enemy_colours
        add hl,de
        ld d,(hl)
        ld a,b
        rra
        ld a,e
        adc a,a
        add a,ENEMY_GRAPHIC
        ld e,a
        jp print_at

destroy_enemy:
        ld hl,enemies_left
        dec (hl)
        call enemy_place
        ld (ix + ENEMY_LINE),0
        ld de,WHITE * 256 + BLAST_GRAPHIC
        call print_at
        ld l,56
        call chirp
        jp erase_place

; A rising chirp of L half-waves, an even number. Keeps BC.
chirp:
        xor a
chirp_edge:
        xor %00010000
        out (ULA_PORT),a
        ld e,l
chirp_wait:
        dec e
        jr nz,chirp_wait
        dec l
        jr nz,chirp_edge
        ret
