; The paddles, and the loop that paces the game.
; A key reads as 0 in its bit of port $FE while it is down; A selects the half-row.

KEYS_CAPS_TO_V  EQU $FE
KEYS_A_TO_G     EQU $FD
KEYS_1_TO_5     EQU $F7
KEYS_0_TO_6     EQU $EF
KEYS_P_TO_Y     EQU $DF

PADDLE_HEIGHT   EQU 24
PADDLE_HIGHEST  EQU COURT_TOP + 4
PADDLE_LOWEST   EQU COURT_BOTTOM - 4 - PADDLE_HEIGHT
PADDLE_START    EQU 80
PADDLE_TURNS    EQU 4           ; turns for each pixel that a paddle moves
TURN_LOOPS      EQU 190         ; makes about 600 turns a second

; A paddle is its top y, its x and its pixels.
PADDLE_Y        EQU 0
PADDLE_X        EQU 1
PADDLE_PIXELS   EQU 2
left_paddle:    DEFB PADDLE_START, 8, %00001111
right_paddle:   DEFB PADDLE_START, 240, %11110000
paddle_wait:    DEFB PADDLE_TURNS

; Interrupts are off, so counting is the only clock.
pace_turn:
        ld bc,TURN_LOOPS
        ; falls into delay

; Waits 26 T-states for each count in BC.
delay:
        dec bc
        ld a,b
        or c
        jr nz,delay
        ret

draw_paddles:
        ld ix,left_paddle
        call draw_paddle
        ld ix,right_paddle
        ; falls into draw_paddle

; IX = paddle.
draw_paddle:
        ld b,(ix + PADDLE_Y)
        ld c,(ix + PADDLE_X)
        call pixel_address
        ld b,PADDLE_HEIGHT
draw_paddle_line:
        ld a,(hl)
        or (ix + PADDLE_PIXELS)
        ld (hl),a
        call next_scanline
        djnz draw_paddle_line
        ret

; A and Z move the left paddle; 0 and O move the right.
steer_paddles:
        ld hl,paddle_wait
        dec (hl)
        ret nz
        ld (hl),PADDLE_TURNS
        ld ix,left_paddle
        ld a,KEYS_A_TO_G
        in a,(ULA_PORT)
        bit 0,a
        call z,raise_paddle
        ld a,KEYS_CAPS_TO_V
        in a,(ULA_PORT)
        bit 1,a
        call z,lower_paddle
        ld ix,right_paddle
        ld a,KEYS_0_TO_6
        in a,(ULA_PORT)
        bit 0,a
        call z,raise_paddle
        ld a,KEYS_P_TO_Y
        in a,(ULA_PORT)
        bit 1,a
        ret nz
        ; falls into lower_paddle

; IX = paddle.
lower_paddle:
        ld a,(ix + PADDLE_Y)
        cp PADDLE_LOWEST
        ret nc
        inc (ix + PADDLE_Y)
        ld b,a
        add a,PADDLE_HEIGHT
        ld e,a
        jr move_paddle_ends

; IX = paddle.
raise_paddle:
        ld a,(ix + PADDLE_Y)
        cp PADDLE_HIGHEST
        ret z
        dec a
        ld (ix + PADDLE_Y),a
        ld e,a
        add a,PADDLE_HEIGHT
        ld b,a
        ; falls into move_paddle_ends

; Only the ends change: the paddle at IX loses scanline B and gains scanline E.
move_paddle_ends:
        ld c,(ix + PADDLE_X)
        call pixel_address
        ld (hl),0
        ld b,e
        call pixel_address
        ld a,(ix + PADDLE_PIXELS)
        ld (hl),a
        ret
