; The court: two walls, a dashed net and a status line underneath.

COURT_TOP       EQU 4           ; first free scanline
COURT_BOTTOM    EQU 180         ; first scanline of the lower wall
NET_X           EQU 128
STATUS_LINE     EQU $50E0

COURT_COLOUR    EQU $47
LEFT_COLOUR     EQU $45
RIGHT_COLOUR    EQU $46
STATUS_COLOUR   EQU $0F

draw_court:
        ld a,BORDER_COLOUR
        out (ULA_PORT),a
        ld hl,DISPLAY
        ld bc,ATTRIBUTES - DISPLAY
        xor a
        call fill_bytes
        call colour_court
        ld b,COURT_TOP - 3
        call draw_wall
        ld b,COURT_BOTTOM
        call draw_wall
        ld b,COURT_TOP
        ld e,COURT_BOTTOM - COURT_TOP
        ; falls into draw_net

; Draws E scanlines of the net, from y = B down.
draw_net:
        ld c,NET_X
        call pixel_address
draw_net_line:
        ld a,b
        sub 2
        and 4
        jr z,draw_net_gap
        ld a,(hl)
        or %11000000
        ld (hl),a
draw_net_gap:
        call next_scanline
        inc b
        dec e
        jr nz,draw_net_line
        ret

; Draws a wall three pixels thick, from y = B down.
draw_wall:
        ld c,0
        call pixel_address
        ld b,3
draw_wall_line:
        push bc
        push hl
        ld bc,32
        ld a,$FF
        call fill_bytes
        pop hl
        pop bc
        call next_scanline
        djnz draw_wall_line
        ret

; Each player's half has its own ink; the walls and the net are white.
colour_court:
        ld hl,ATTRIBUTES
        ld bc,23 * 32
        ld a,COURT_COLOUR
        call fill_bytes
        ld hl,ATTRIBUTES + 23 * 32
        ld bc,32
        ld a,STATUS_COLOUR
        call fill_bytes
        ld hl,ATTRIBUTES + 32
        ld c,21
colour_court_row:
        ld b,15
colour_court_left:
        ld (hl),LEFT_COLOUR
        inc hl
        djnz colour_court_left
        inc hl
        inc hl
        ld b,15
colour_court_right:
        ld (hl),RIGHT_COLOUR
        inc hl
        djnz colour_court_right
        dec c
        jr nz,colour_court_row
        ret

; HL = 32 characters and a zero.
show_status:
        ld de,STATUS_LINE
        jp draw_text
