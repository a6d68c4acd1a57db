; The BASIC that starts machine code. A number is a literal or VAL "digits". Each statement's
; routine gets HL after its keyword, and returns to NEXT_LINE.

TOKEN_VAL       EQU $C5
TOKEN_USR       EQU $D4
TOKEN_STOP      EQU $E3
TOKEN_SLOW      EQU $E4
TOKEN_FAST      EQU $E5
TOKEN_REM       EQU $EA
TOKEN_GOTO      EQU $EC
TOKEN_LET       EQU $F1
TOKEN_POKE      EQU $F4
TOKEN_PRINT     EQU $F5
TOKEN_RAND      EQU $F9
TOKEN_CLS       EQU $FB

STATEMENT       MACRO token, routine
        cp token
        jp z,routine
        ENDM

; RST $08: the byte after it goes into ERR_NR.
error_restart:
        pop hl
        ld a,(hl)
        ld (ERR_NR),a
end_statement:
        ld sp,(ERR_SP)
        ret

next_line:
        ld a,(ERR_NR)
        inc a
        jp nz,REPORT
        ld hl,(NXTLIN)
        ld a,(hl)
        cp $40
        jp nc,REPORT
        ld d,a
        inc hl
        ld e,(hl)
        ld (PPC),de
        call line_after
        ld (NXTLIN),de
        ld de,NEXT_LINE
        push de
        set 6,(iy+FLAGS-ERR_NR)
        IDLE 200
        call test_break
        jr nc,break_pressed
        call next_character
        STATEMENT TOKEN_RAND, do_rand
        STATEMENT TOKEN_PRINT, do_print
        STATEMENT TOKEN_LET, do_let
        STATEMENT TOKEN_GOTO, do_goto
        STATEMENT TOKEN_POKE, do_poke
        STATEMENT TOKEN_CLS, cls
        STATEMENT TOKEN_FAST, fast
        STATEMENT TOKEN_SLOW, slow
        STATEMENT TOKEN_STOP, do_stop
        cp TOKEN_REM
        ret z
refuse_line:
        ld a,REFUSE_LINE
        jp REFUSE

break_pressed:
        rst $08
        DEFB BREAK_PRESSED

do_stop:
        rst $08
        DEFB STOPPED

; From HL at the low byte of a line's number, to HL at its text and DE at the next line.
line_after:
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ex de,hl
        add hl,de
        ex de,hl
        ret

; A is the next character that is not a space, and HL is after it.
next_character:
        ld a,(hl)
        inc hl
        and a
        jr z,next_character
        ret

; Refuses the line unless the next character is E.
expect:
        call next_character
        cp e
        ret z
        jr refuse_line

do_goto:
        ld a,(hl)
        cp TOKEN_USR
        jr z,usr_unused
        call number
        ld e,NEWLINE
        call expect
        ld de,PROGRAM
goto_search:
        ld (NXTLIN),de
        ex de,hl
        ld d,(hl)
        inc hl
        ld a,(hl)
        sub c
        ld a,d
        sbc a,b
        ret nc
        call line_after
        jr goto_search

do_poke:
        call number
        push bc
        ld e,COMMA
        call expect
        call number
        ld e,NEWLINE
        call expect
        pop hl
        inc b
        dec b
        jr nz,refuse_line
        ld (hl),c
        ret

do_let:
        call next_character
        cp EQUALS
        jr z,usr_unused
        cp ZERO
        jr nc,do_let
        jr refuse_line
usr_unused:
        ld de,refuse_result
        ld a,6
        jr usr

do_print:
        ld de,print_result
        ld a,5
        jr usr

do_rand:
        ld de,seed_result
        ld a,7

; Calls USR and then the routine at DE, with the result in BC. The original ROM has A words of its
; own on the stack by now, and leaves these values in the registers.
usr:
        ld bc,0
usr_deepen:
        push bc
        dec a
        jr nz,usr_deepen
        push de
        ld e,TOKEN_USR
        call expect
        call number
        ld (CH_ADD),hl
        IDLE 2943
        ADD_TO_R 64
        exx
        ld bc,0
        ld de,$002B
        ld hl,$10D2
        exx
        IDLE 10
        ld hl,$8254
        push hl
        pop af
        ld de,(STKEND)
        ld hl,USR_RETURN
        push hl
        push bc
        jp USR_JUMP

seed_result:
        call check_result
        ld a,b
        or c
        jr nz,seed_chosen
        ld bc,(FRAMES)
seed_chosen:
        ld (SEED),bc
        jp end_statement

print_result:
        call check_result
        ld h,b
        ld l,c
        call print_decimal
        ld a,NEWLINE
        rst $10
        jp end_statement

; Nothing may follow the USR in its line.
check_result:
        IDLE 3000
        ld hl,(CH_ADD)
        call next_character
        cp NEWLINE
        ret z
refuse_result:
        ld a,REFUSE_RESULT
        jp REFUSE

; Reads a number into BC.
number:
        call next_character
        cp TOKEN_VAL
        jr z,number_in_quotes
        sub ZERO-1              ; a full stop or a digit
        cp 11
        jp nc,refuse_line
number_skip:
        ld a,(hl)
        inc hl
        cp NEWLINE
        jp z,refuse_line
        cp NUMBER
        jr nz,number_skip

; What counts is the floating-point form: an exponent, then a mantissa whose first 1 is left out.
        ld a,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ld c,(hl)
        inc hl
        ld d,(hl)
        inc hl
        inc hl
        bit 7,b
        jp nz,refuse_line
        set 7,b
        cpl
        sub $FF-$90             ; how far the mantissa is from being a whole number of 16 bits
        jp c,out_of_range
        jr z,number_round
number_shift:
        srl b
        rr c
        rr d
        dec a
        jr nz,number_shift
number_round:
        bit 7,d
        ret z
        inc bc
        ret

number_in_quotes:
        ld e,QUOTE
        call expect
        LINGER 65
        ld bc,0
number_digit:
        call next_character
        cp QUOTE
        ret z
        sub ZERO
        cp 10
        jp nc,refuse_line
        push hl
        ld h,0
        ld l,a
        ld a,10
number_times_ten:
        add hl,bc
        jp c,out_of_range
        dec a
        jr nz,number_times_ten
        ld b,h
        ld c,l
        pop hl
        jr number_digit

; Shows the report in the bottom row. The next key would bring up the editor.
report:
        ld a,(DF_SZ)
        push af
        xor a
        ld (DF_SZ),a
        ld bc,1*256+33
        call locate
        ld a,(ERR_NR)
        add a,ZERO+1
        rst $10
        ld a,SLASH
        rst $10
        ld hl,(PPC)
        bit 7,h
        jr z,report_line
        ld hl,0
report_line:
        call print_decimal
        pop af
        ld (DF_SZ),a
        call forget_key
        ld hl,CDFLAG
        bit IS_SLOW,(hl)
        call z,start_display
report_wait:
        bit NEW_KEY,(hl)
        jr z,report_wait
        ld a,REFUSE_EDITOR
        jp REFUSE
