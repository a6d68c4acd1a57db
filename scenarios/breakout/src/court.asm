; The court, which needs the full display file of a 16K machine, and the game's variables.

; The variables borrow the printer's buffer.
bat:            EQU PRBUFF      ; the address of its left end
ball:           EQU PRBUFF+2    ; its address
across:         EQU PRBUFF+4    ; -1, 0 or 1
along:          EQU PRBUFF+6    ; -ROW or ROW
tick_frames:    EQU PRBUFF+8
bricks_left:    EQU PRBUFF+9
balls_left:     EQU PRBUFF+10

WALL            EQU INVERSE     ; any inverse cell is as hard
BRICK           EQU GREY
FLOOR           EQU FULL_STOP
BRICKS          EQU 128

; Cells, as offsets from D_FILE.
ROW             EQU 33
TOP_LEFT        EQU 1
SCORE_UNITS     EQU TOP_LEFT+10
BALLS_DIGIT     EQU TOP_LEFT+29
BAT_ROW         EQU TOP_LEFT+20*ROW

draw_court:
        call CLS
        call print_inline
        DEFM "  SCORE 000            BALLS    ", 0
        ld hl,(D_FILE)
        ld b,32
draw_court_top:
        inc hl
        set 7,(hl)
        djnz draw_court_top
        ld de,31
        ld b,20
draw_court_sides:
        inc hl
        inc hl
        ld (hl),WALL
        add hl,de
        ld (hl),WALL
        djnz draw_court_sides
        inc hl
        inc hl
        ld bc,32*256+FLOOR
        call fill_cells

; Five centred rows of bricks.
draw_bricks:
        ld a,BRICKS
        ld (bricks_left),a
        ld hl,(D_FILE)
        ld de,TOP_LEFT+4*ROW+2
        add hl,de
        ld de,brick_rows
draw_bricks_row:
        ld a,(de)
        and a
        ret z
        ld b,a
        ld c,BRICK
        call fill_cells
        inc de
        ld a,(de)
        inc de
        ld c,a
        add hl,bc
        jr draw_bricks_row

; The bricks in each row, and the bytes from its end to the start of the next.
brick_rows:     DEFB 28,5, 28,7, 24,9, 24,9, 24,0, 0

; Fills B cells from HL with C.
fill_cells:
        ld (hl),c
        inc hl
        djnz fill_cells
        ret
