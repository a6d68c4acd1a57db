; Printing through the ROM. A place is in BC, counted the ROM's way, from the bottom right:
; B = 24 - row, so that INC B goes up, and C = 32 - column.

ROM_LOCATE      EQU $0A23       ; moves the upper screen's print position to BC
ROM_CLEAR       EQU $0DAF
ROM_OPEN_CHANNEL EQU $1601      ; A = stream

BORDCR          EQU 23624       ; colours of the lower screen
FRAMES          EQU 23672
UDG             EQU 23675
ATTR_P          EQU 23693       ; colours for clearing
ATTR_T          EQU 23695       ; colours for the next character

LOWER_SCREEN    EQU 1
UPPER_SCREEN    EQU 2
INK_CODE        EQU 16
AT_CODE         EQU 22
END_OF_TEXT     EQU $FF
ULA_PORT        EQU $FE

BLUE            EQU $41
RED             EQU $42
MAGENTA         EQU $43
GREEN           EQU $44
CYAN            EQU $45
YELLOW          EQU $46
WHITE           EQU $47

; Gets ready to print at place BC in colour D. Keeps BC and DE.
locate:
        ld a,d
        ld (ATTR_T),a
        push bc
        push de
        call ROM_LOCATE
        pop de
        pop bc
        ret

; Blanks place BC, and keeps it.
erase_place:
        ld de,WHITE * 256 + ' '
        ; falls into print_at

; Prints character E at place BC in colour D. Keeps BC and DE, as RST $10 does.
print_at:
        call locate
        ld a,e
        rst $10
        ret

; Prints the text at HL at place BC in colour D.
print_text_at:
        push hl
        call locate
        pop hl
        ; falls into print_text

print_text:
        ld a,(hl)
        cp END_OF_TEXT
        ret z
        rst $10
        inc hl
        jr print_text

; Prints the two decimal digits packed in A.
print_digits:
        push af
        rrca
        rrca
        rrca
        rrca
        call print_digit
        pop af
        ; falls into print_digit

print_digit:
        and $0F
        add a,'0'
        rst $10
        ret

; Prints the text at HL on the lower screen, which holds the status line.
begin_status:
        push hl
        ld a,LOWER_SCREEN
        call ROM_OPEN_CHANNEL
        pop hl
        jr print_text

; Prints the text at HL and then the digits in A, on the status line.
show_figure:
        push af
        call begin_status
        pop af
        call print_digits
        ; falls into end_status

end_status:
        ld a,UPPER_SCREEN
        jp ROM_OPEN_CHANNEL
