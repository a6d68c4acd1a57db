; What both ZX81 games use: names for the firmware and the character set, text and pacing.
; Neither game touches IX, IY, I or AF', which belong to the display driver.

KEYBOARD        EQU $02BB       ; L has a 0 bit for each half-row in which a key is down
CLS             EQU $0A2A
PRINT           EQU $10

D_FILE          EQU 16396
DF_CC           EQU 16398       ; where the next character will be printed
SEED            EQU 16434
FRAMES          EQU 16436
PRBUFF          EQU 16444

BLANK           EQU $00
GREY            EQU $08
FULL_STOP       EQU $1B
ZERO            EQU $1C
LETTER_A        EQU $26
NEWLINE         EQU $76
INVERSE         EQU $80

; Prints the text that follows the CALL, up to a 0, and returns to the byte after that. The text
; is ASCII: capitals, digits, spaces, # for a black cell and / for a new line.
print_inline:
        pop hl
        ld a,(hl)
        inc hl
        push hl
        and a
        ret z
        call from_ascii
        rst PRINT
        jr print_inline

from_ascii:
        sub 'A'-LETTER_A
        cp LETTER_A
        ret nc
        add a,'A'-LETTER_A-'0'+ZERO
        cp ZERO-1
        ld b,NEWLINE
        jr z,from_ascii_sign
        ret nc
        cp '#'-'0'+ZERO
        ld b,INVERSE
        jr z,from_ascii_sign
        ld b,BLANK
from_ascii_sign:
        ld a,b
        ret

; Waits until the display driver has counted B more frames.
wait_frames:
        ld hl,FRAMES
        ld a,(hl)
wait_frames_same:
        cp (hl)
        jr z,wait_frames_same
        djnz wait_frames
        ret
