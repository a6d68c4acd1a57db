; The built-in Spectrum firmware: OpenSE BASIC 3.2.1, overlaid with corrections wherever a program
; written for Sinclair's ROM would see a difference. docs/machines.md lists what still differs.

FLAGS           equ $5c3b
FRAMES          equ $5c78
P_POSN          equ $5c7f
ATTR_P          equ $5c8d
ATTR_T          equ $5c8f
P_FLAG          equ $5c91
IY_BASE         equ $5c3a
TV_FLAG_AT      equ $5c3c - IY_BASE
FLAGS2_AT       equ $5c6a - IY_BASE
PR_CC_HIGH_AT   equ $5c81 - IY_BASE
SCR_CT_AT       equ $5c8c - IY_BASE

KEYBOARD        equ $02bf
PRINT_QUERY     equ $0a59
PRINT_ANY       equ $0b24
PRINT_GLYPH     equ $0b65
SET_POSITION    equ $0dd9
KEY_INPUT       equ $10a8
SHOW_EDIT_LINE  equ $111d
TEST_ROOM       equ $1f05
STACK_STRING    equ $2ab2
FIND_GLYPH      equ $3898

; Overlays NOPs from here up to `next`.
skip_to macro next
        ds next - $
        endm

        org 0
        incbin "opense.rom"

; The interrupt. Handlers jump in at $003A and $0048 with AF and HL pushed in that order, border
; effects count on its length, and code finds its own address by calling the RET at $0052.
        org $0038
        push af
        push hl
        ld hl,FRAMES
        inc (hl)
        call z,carry_frames
        ld hl,0                 ; three instructions that only take time
        ld hl,0
        ld a,(hl)
        push de
        push bc
        call KEYBOARD
        pop bc
        pop de
        pop hl
        pop af
        ei
        ret

; CLS leaves FLAGS alone.
        org $005f
        skip_to $0063

; With CAPS LOCK on, CAPS SHIFT does not give lower case.
        org $0356
        ret nz
        skip_to $035a

; Turbo loaders copy LD-BYTES to RAM, and do not expect an absolute jump here.
        org $05ba
        inc de
        jr $05c4

; LOAD announces a header in the familiar words, which stay on the screen unless a game clears it.
        org $077d
        ld (iy + SCR_CT_AT),3
        org $078e
        ld de,header_names

; Codes 0 to 5 and 24 to 31 print "?".
        org $09f7
        cp ' '
        org $09fd
        jp c,PRINT_QUERY

; Cursor left, from column 0, goes to the end of the row above; but not from the second row.
        org $0a2b
        ld a,23
        cp b
        jr z,stay_in_row
        inc b
        ld c,2
stay_in_row:
        jp SET_POSITION

; Cursor right colours the cell, and does not keep the new position.
        org $0a41
        call PRINT_GLYPH

; Bit 3 of FLAGS is the keyboard's L mode, which programs set. OpenSE would take it to mean a font
; of 224 characters in place of the graphics.
        org $0ad9
        call PRINT_ANY

; KEY-INPUT starts two bytes later. The other three are where the channel gets its address.
        org KEY_INPUT - 2
        skip_to KEY_INPUT
        jp key_input
        org $0da4
        ld de,KEY_INPUT
        org $1110
        ld de,KEY_INPUT
        org $15b1
        dw KEY_INPUT

; Starting up: I, an empty printer buffer, and the system variables' first values.
        org $11d3
        ld a,$3f
        org $1202
        skip_to $120d           ; no palette
        org $121c
        ld hl,64                ; RASP
        org $1239
        call reset_printer
        nop
        org $126b
        ld hl,5 * 256 + 35      ; REPPER and REPDEL
        org $1271
        skip_to $1277           ; no NMI vector
        org $1292
        skip_to $1295
        org $12f2
        call start_running
        nop

; There is no ON ERROR, which would take P_POSN and PR_CC for a line number.
        org $1308
        skip_to $130b

; OUT-NUM-2 prints in four columns, not five.
        org $1a31
        db $20

; CO-PERM starts five bytes later.
        org $1ca8
        skip_to $1cad
        jp make_colours_permanent

        org $1f1a
        jp free_memory

; SCREEN$ stacks its result, and knows only the 96 characters of the font.
        org $2538
        jp read_character
        org $253c
        ld b,96
        org $255d
        ld a,' ' + 96
        org $38aa
        ld b,1

        org $3236
        db 's'                  ; of "scroll?"

; The editor's note that a control code's operand comes next moves out of FLAGS.
        org $3963
        bit 1,(iy + FLAGS2_AT)
        org $3971
        set 1,(iy + FLAGS2_AT)
        org $3989
        res 1,(iy + FLAGS2_AT)

; RENUM gives up its room to the routines below, which keep clear of the IM 2 vector at $3BFF.
        org $3aaa
        rst 8
        db $0b                  ; Nonsense in BASIC

        org $3b01
carry_frames:
        inc hl
        inc (hl)
        ret nz
        inc hl
        inc (hl)
        ret

key_input:
        bit 3,(iy + TV_FLAG_AT)
        call nz,SHOW_EDIT_LINE
        jp KEY_INPUT + 5

reset_printer:                  ; keeps AF
        ld hl,33
        ld (P_POSN),hl
        ld (iy + PR_CC_HIGH_AT),$5b
        ret

start_running:                  ; in L mode, and with no space just printed
        ld a,(FLAGS)
        or %10001100
        and %11111110
        ld (FLAGS),a
        ret

make_colours_permanent:
        ld hl,(ATTR_T)
        ld (ATTR_P),hl
        ld hl,P_FLAG
        jp $1cb1

free_memory:                    ; BC = 65536 less the bytes that are free
        ld bc,0
        call TEST_ROOM
        push hl
        pop bc
        ret

read_character:
        call FIND_GLYPH
        jp STACK_STRING

header_names:                   ; bit 7 ends each, and the table starts with such a byte
        db $80
        db 13,"Program:",' ' + $80
        db 13,"Number array:",' ' + $80
        db 13,"Character array:",' ' + $80
        db 13,"Bytes:",' ' + $80
