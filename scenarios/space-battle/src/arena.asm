; The frame round the battle, and the words of the status line.

TOP_LINE        EQU 23          ; the inside of the frame, as places
SHIP_LINE       EQU 4
LEFT_PLACE      EQU 31
RIGHT_PLACE     EQU 2

status_text:
        DEFB AT_CODE, 0, 1, INK_CODE, 5, "SCORE SHIPS WAVE  TIME  MOVES", END_OF_TEXT

draw_arena:
        call ROM_CLEAR
        ld hl,status_text
        call begin_status
        call end_status
        ld b,TOP_LINE + 1
        ld e,FRAME_TOP
        call draw_beam
        ld b,SHIP_LINE - 1
        ld e,FRAME_BOTTOM
        call draw_beam
        ld b,TOP_LINE
        ld de,BLUE * 256 + FRAME_SIDE
draw_arena_sides:
        ld c,LEFT_PLACE + 1
        call print_at
        ld c,RIGHT_PLACE - 1
        call print_at
        dec b
        ld a,b
        cp SHIP_LINE
        jr nc,draw_arena_sides
        ret

; Draws line B of the frame with graphic E, and a corner at each end.
draw_beam:
        ld c,LEFT_PLACE + 1
        ld d,BLUE
        call locate
        ld a,FRAME_CORNER
        rst $10
        ld b,LEFT_PLACE - RIGHT_PLACE + 1
draw_beam_next:
        ld a,e
        rst $10
        djnz draw_beam_next
        ld a,FRAME_CORNER
        rst $10
        ret
