; A score for each side: the player's points, and how often the centipede has bitten.

MOST_POINTS     EQU 9999        ; all that the ROM prints in four columns

points:         DEFW 0
points_shown:   DEFB 0, 0       ; high byte first, as the ROM wants a line number
points_changed: DEFB 0
bites:          DEFB 0

points_text:    DEFB AT_CODE, 0, 0, PAPER_CODE, 1, BRIGHT_CODE, 1, INK_CODE, 5, " PLAYER "
points_text_end:
points_place:   DEFB AT_CODE, 0, 8, INK_CODE, 7
points_place_end:
bites_text:     DEFB INK_CODE, 6, "        CENTIPEDE ", INK_CODE, 7
bites_text_end:

; Adds A points. Printing is slow, so it waits for update_points.
add_points:
        ld (points_changed),a
        ld hl,(points)
        ld c,a
        ld b,0
        add hl,bc
        ld bc,MOST_POINTS + 1
        sbc hl,bc
        ret nc
        add hl,bc
        ld (points),hl
        ret

show_scores:
        ld de,points_text
        ld bc,points_text_end - points_text
        call ROM_PRINT_STRING
        call show_points
        ld de,bites_text
        ld bc,bites_text_end - bites_text
        call ROM_PRINT_STRING
        ld a,(bites)
        ld c,a
        ld b,0
        call ROM_PRINT_BC
        ld a,' '
        rst $10
        ret

update_points:
        ld a,(points_changed)
        or a
        ret z
        ; falls into show_points

show_points:
        xor a
        ld (points_changed),a
        ld de,points_place
        ld bc,points_place_end - points_place
        call ROM_PRINT_STRING
        ld de,(points)
        ld hl,points_shown + 1
        ld (hl),e
        dec hl
        ld (hl),d
        jp ROM_PRINT_PADDED
