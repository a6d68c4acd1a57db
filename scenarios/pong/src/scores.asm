; The two scores, in digits of 8 by 16 pixels.

SCORE_Y         EQU 16
DIGIT_HEIGHT    EQU 16
LEFT_SCORE_X    EQU 96
RIGHT_SCORE_X   EQU 144

left_points:    DEFB 0
right_points:   DEFB 0

; Replaces the digits on the screen with the present scores.
show_scores:
        ld c,LEFT_SCORE_X
        call wipe_score
        ld c,RIGHT_SCORE_X
        call wipe_score
        ; falls into draw_scores

; Adds the digits to whatever is on the screen, so that it never rubs out the ball.
draw_scores:
        ld a,(left_points)
        ld c,LEFT_SCORE_X
        call draw_score
        ld a,(right_points)
        ld c,RIGHT_SCORE_X
        ; falls into draw_score

; A = points, 0 to 15; C = x.
draw_score:
        ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        ld de,score_shapes
        add hl,de
        call draw_digit
        ld a,c
        add a,8
        ld c,a
        ; falls into draw_digit

; Draws the shape that HL points to at x = C, and moves HL to the next pointer.
draw_digit:
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        push hl
        ld b,SCORE_Y
        call pixel_address
        ld b,DIGIT_HEIGHT
draw_digit_line:
        ld a,(de)
        or (hl)
        ld (hl),a
        inc de
        call next_scanline
        djnz draw_digit_line
        pop hl
        ret

; Blanks both digits of the score at x = C.
wipe_score:
        ld b,SCORE_Y
        call pixel_address
        ld b,DIGIT_HEIGHT
wipe_score_line:
        ld (hl),0
        inc l
        ld (hl),0
        dec l
        call next_scanline
        djnz wipe_score_line
        ret

; Tens and units for each score. The table ends at 15.
score_shapes:
        DEFW no_digit, digit_0, no_digit, digit_1, no_digit, digit_2, no_digit, digit_3
        DEFW no_digit, digit_4, no_digit, digit_5, no_digit, digit_6, no_digit, digit_7
        DEFW no_digit, digit_8, no_digit, digit_9, digit_1, digit_0, digit_1, digit_1
        DEFW digit_1, digit_2, digit_1, digit_3, digit_1, digit_4, digit_1, digit_5

digit_0:        DEFB $7E,$7E,$66,$66,$66,$66,$66,$66,$66,$66,$66,$66,$66,$66,$7E,$7E
digit_1:        DEFB $06,$06,$06,$06,$06,$06,$06,$06,$06,$06,$06,$06,$06,$06,$06,$06
digit_2:        DEFB $7E,$7E,$06,$06,$06,$06,$06,$7E,$7E,$60,$60,$60,$60,$60,$7E,$7E
digit_3:        DEFB $7E,$7E,$06,$06,$06,$06,$06,$7E,$7E,$06,$06,$06,$06,$06,$7E,$7E
digit_4:        DEFB $66,$66,$66,$66,$66,$66,$66,$7E,$7E,$06,$06,$06,$06,$06,$06,$06
digit_5:        DEFB $7E,$7E,$60,$60,$60,$60,$60,$7E,$7E,$06,$06,$06,$06,$06,$7E,$7E
digit_6:        DEFB $7E,$7E,$60,$60,$60,$60,$60,$7E,$7E,$66,$66,$66,$66,$66,$7E,$7E
digit_7:        DEFB $7E,$7E,$06,$06,$06,$06,$06,$06,$06,$06,$06,$06,$06,$06,$06,$06
digit_8:        DEFB $7E,$7E,$66,$66,$66,$66,$66,$7E,$7E,$66,$66,$66,$66,$66,$7E,$7E
digit_9:        DEFB $7E,$7E,$66,$66,$66,$66,$66,$7E,$7E,$06,$06,$06,$06,$06,$7E,$7E
no_digit:       DEFS DIGIT_HEIGHT
