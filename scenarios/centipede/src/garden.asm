; The mushrooms. There is no map of them: a cell with their attribute is one.

MUSHROOM_COLOUR EQU $44         ; bright green on black
MUSHROOMS       EQU 50
FIRST_BED_ROW   EQU 2
BED_ROWS        EQU 20
PATH_COLUMN     EQU 15          ; left clear, for the player's first shot

random_pointer: DEFW 0          ; walks through the first 8K of the ROM
random_last:    DEFB 0

; Returns a random byte in A. Code is far from random, so each byte is stirred into the last.
random:
        ld hl,(random_pointer)
        inc hl
        ld a,h
        and $1F
        ld h,a
        ld (random_pointer),hl
        ld a,(random_last)
        rrca
        rrca
        rrca
        add a,(hl)
        add a,l
        ld (random_last),a
        ret

clear_screen:
        ld hl,$4000             ; pixels first: new colours would show the title's hidden ones
        ld de,$4001
        ld bc,6144
        ld (hl),0
        ldir
        ld bc,767
        ld (hl),EMPTY_COLOUR
        ldir
        ret

sow_mushrooms:
        ld b,MUSHROOMS
sow_mushrooms_try:
        call random
        and COLUMNS - 1
        cp PATH_COLUMN
        jr z,sow_mushrooms_try
        ld e,a
        call random
        and 31
        cp BED_ROWS
        jr nc,sow_mushrooms_try
        add a,FIRST_BED_ROW
        ld d,a
        call is_mushroom
        jr z,sow_mushrooms_try
        push bc
        call grow_mushroom
        pop bc
        djnz sow_mushrooms_try
        ret

; Sets Z if cell DE holds a mushroom.
is_mushroom:
        call attribute_address
        ld a,(hl)
        cp MUSHROOM_COLOUR
        ret

; DE = cell.
grow_mushroom:
        ld bc,mushroom_sprite
        jp draw_cell

; DE = cell.
remove_mushroom:
        call attribute_address
        IF DEFINED BUG_INVISIBLE_MUSHROOM
        ld a,(hl)               ; the cell looks empty, but is still green
        ELSE
        ld a,EMPTY_COLOUR
        ENDIF
        ld (hl),a
        ld bc,blank_sprite
        jp draw_pixels

mushroom_sprite:
        DEFB MUSHROOM_COLOUR
        DEFB %00111100
        DEFB %01011110
        DEFB %11111011
        DEFB %10111111
        DEFB %01111110
        DEFB %00011000
        DEFB %00011000
        DEFB %00111100
