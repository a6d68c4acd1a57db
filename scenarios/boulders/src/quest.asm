; Lives, the order of the caves and the side panel.

FIRST_LIVES     EQU 3
PAUSE_FRAMES    EQU 60

cave:           DEFB 0          ; from 0
lives:          DEFB 0

panel_text:
        DEFB INK_CODE, 5, AT_CODE, 4, 21, "CAVE", AT_CODE, 6, 21, "GEMS", AT_CODE, 8, 21, "LIVES"
        DEFB INK_CODE, 4, AT_CODE, 15, 21, "Q A  CLIMB", AT_CODE, 17, 21, "O P  WALK"
        DEFB AT_CODE, 19, 21, "R    RETRY", END_OF_TEXT

NEWS    MACRO ink, words
        DEFB INK_CODE, ink, AT_CODE, 11, 21, words, END_OF_TEXT
        ENDM

no_news:        NEWS 7, "          "
death_news:     NEWS 2, "OUCH!     "
escape_news:    NEWS 6, "WELL DUG! "
defeat_news:    NEWS 2, "GAME OVER "
victory_news:   NEWS 6, "DAYLIGHT! "

new_game:
        xor a
        ld (cave),a
        ld a,FIRST_LIVES
        ld (lives),a
        ld hl,panel_text
        jp print_text

enter_cave:
        ld a,(cave)
        rrca
        rrca                    ; 64 letters for each cave
        ld e,a
        ld d,0
        ld hl,caves
        add hl,de
        ex de,hl
        call load_cave
        xor a
        ld (fate),a
        ld (fresh_order),a
        ld hl,no_news
        jp print_text

show_figures:
        ld a,(cave)
        inc a
        ld b,4
        call show_figure
        ld a,(gems_left)
        ld b,6
        call show_figure
        ld a,(lives)
        ld b,8
        ; falls into show_figure

; Prints digit A on row B of the panel.
show_figure:
        ld c,a
        ld a,INK_CODE
        rst $10
        ld a,7
        rst $10
        ld a,AT_CODE
        rst $10
        ld a,b
        rst $10
        ld a,27
        rst $10
        ld a,c
        add a,'0'
        rst $10
        ret

; Sets Z if that was the last life.
lose_life:
        ld hl,lives
        dec (hl)
        call show_figures
        ld hl,death_news
        ld de,40 * 256 + 255
        call announce
        ld a,(lives)
        or a
        ret

; Sets Z if that was the last cave.
leave_cave:
        ld hl,escape_news
        ld de,200 * 256 + 70
        call announce
        ld hl,cave
        inc (hl)
        ld a,(hl)
        cp CAVES
        ret

; Shows the news at HL, with sound DE, and leaves time to read it.
announce:
        call print_text
        call buzz
        ld b,PAUSE_FRAMES
announce_pause:
        halt
        djnz announce_pause
        ret

; Shows the news at HL until a key is pressed afresh.
end_game:
        call print_text
        xor a
        ld (fresh_order),a
end_game_wait:
        halt
        ld a,(fresh_order)
        or a
        jr z,end_game_wait
        ret
