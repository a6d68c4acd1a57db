; The centipede. Each segment finds its own way, so a broken centipede needs no more code.

SEGMENTS        EQU 10

; A segment, which routines take in IX.
SEGMENT_ALIVE   EQU 0
SEGMENT_COLUMN  EQU 1
SEGMENT_ROW     EQU 2
SEGMENT_CELL    EQU SEGMENT_COLUMN
SEGMENT_HEADING EQU 3           ; 1 is right, -1 is left
SEGMENT_WAS     EQU 4           ; its cell before the last move
SEGMENT_SIZE    EQU 6

segments:       DEFS SEGMENTS * SEGMENT_SIZE
segments_left:  DEFB 0
crawl_phase:    DEFB 0

; Lays a whole centipede along the top row, head first.
hatch_centipede:
        ld ix,segments
        ld de,SEGMENT_SIZE
        ld b,SEGMENTS
        ld a,b
        ld (segments_left),a
hatch_centipede_next:
        dec a
        ld (ix + SEGMENT_ALIVE),1
        ld (ix + SEGMENT_COLUMN),a
        ld (ix + SEGMENT_ROW),TOP_ROW
        ld (ix + SEGMENT_HEADING),1
        add ix,de
        djnz hatch_centipede_next
        xor a
        ld (crawl_phase),a
        ret

; Calls the routine at HL for each living segment, with the segment in IX and its cell in DE.
for_each_segment:
        ld ix,segments
        ld b,SEGMENTS
for_each_segment_next:
        bit 0,(ix + SEGMENT_ALIVE)
        jr z,for_each_segment_skip
        push bc
        push hl
        ld e,(ix + SEGMENT_COLUMN)
        ld d,(ix + SEGMENT_ROW)
        call call_hl
        pop hl
        pop bc
for_each_segment_skip:
        ld de,SEGMENT_SIZE
        add ix,de
        djnz for_each_segment_next
        ret

call_hl:
        jp (hl)

; Sets Z on every second tick, when the centipede moves.
time_to_crawl:
        ld hl,crawl_phase
        inc (hl)
        bit 0,(hl)
        ret

; Takes the segments off the screen and moves them. draw_segments puts them back.
move_segments:
        ld hl,move_segment
        jr for_each_segment

; A segment goes straight on until an edge or a mushroom turns it round and sends it down.
move_segment:
        call erase_cell
        ld (ix + SEGMENT_WAS),e
        ld (ix + SEGMENT_WAS + 1),d
        ld a,e
        add a,(ix + SEGMENT_HEADING)
        cp COLUMNS
        jr nc,turn_segment
        ld e,a
        call is_mushroom
        jr z,turn_segment
        ld (ix + SEGMENT_COLUMN),e
        ret

; From the bottom row it wraps to the top. It eats a mushroom that it comes down on.
turn_segment:
        xor a
        sub (ix + SEGMENT_HEADING)
        ld (ix + SEGMENT_HEADING),a
        ld e,(ix + SEGMENT_COLUMN)
        inc d
        ld a,d
        cp BOTTOM_ROW + 1
        jr c,turn_segment_down
        ld d,TOP_ROW
turn_segment_down:
        call is_mushroom
        IF DEFINED BUG_BUCKET
        ret z                   ; with a mushroom on each side too, it turns for ever
        ELSE
        call z,remove_mushroom
        ENDIF
        ld (ix + SEGMENT_ROW),d
        ret

draw_segments:
        ld hl,draw_segment
        jr for_each_segment

; The legs change from one column to the next, so the centipede seems to walk.
draw_segment:
        ld bc,segment_sprite_a
        bit 0,e
        jp z,draw_cell
        ld bc,segment_sprite_b
        jp draw_cell

segment_sprite_a:
        DEFB $43
        DEFB %01000010
        DEFB %00111100
        DEFB %01111110
        DEFB %11011011
        DEFB %11111111
        DEFB %01111110
        DEFB %00111100
        DEFB %01000010

segment_sprite_b:
        DEFB $42
        DEFB %00100100
        DEFB %00111100
        DEFB %01111110
        DEFB %11011011
        DEFB %11111111
        DEFB %01111110
        DEFB %00111100
        DEFB %00100100
