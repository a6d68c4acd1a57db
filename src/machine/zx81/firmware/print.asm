; Printing. A row of the display file may be short, and then grows as it is printed on.

; RST $10: prints A, and keeps it and BC, DE and HL.
print:
        push hl
        push bc
        push af
        ld bc,(S_POSN)
        ld hl,FLAGS
        cp NEWLINE
        jr z,print_newline
        and a
        jr z,print_spaced
        res 0,(hl)              ; a keyword would now need a space before it
print_spaced:
        ld hl,(DF_CC)
        dec c
        jr z,print_wrap
print_here:
        ld a,(DF_SZ)
        cp b
        jr nc,screen_full
        ld (S_POSN),bc
        ld a,(hl)
        cp NEWLINE
        ld bc,1
        call z,insert
        pop af
        ld (hl),a
        inc hl
        ld (DF_CC),hl
        IDLE 4
        pop bc
        pop hl
        ret

print_wrap:
        inc hl
        dec b
        ld c,32
        IDLE 130
        jr print_here

print_newline:
        set 0,(hl)
        ld a,(DF_SZ)
        cp b
        jr nc,screen_full
        dec b
        ld c,33
        IDLE 22
        call locate
        pop af
        pop bc
        pop hl
        ret

screen_full:
        rst $08
        DEFB SCREEN_FULL

; $08F5: moves the print position to row B, column C.
print_at:
        ld a,23
        sub b
        jr c,out_of_range
        cp (iy+DF_SZ-ERR_NR)
        jr c,screen_full
        inc a
        ld b,a
        ld a,31
        sub c
        jr c,out_of_range
        add a,2
        ld c,a

; The same for the S_POSN in BC. It leaves DF_CC in HL, and keeps DE.
locate:
        ld (S_POSN),bc
        IDLE 12
        call find_row
        ld a,33
        sub c
        ld c,a
        jr z,located
        ld a,NEWLINE
        cpir
        jr nz,located
        dec hl
        inc c
        push bc
        call insert
        pop bc
        ld b,c
locate_space:
        ld (hl),0
        inc hl
        djnz locate_space
        ld c,b
located:
        ld (DF_CC),hl
        ret

out_of_range:
        rst $08
        DEFB OUT_OF_RANGE

; HL is the start of the row that is B from the bottom, and B is 0.
find_row:
        ld hl,(VARS)
        ld a,NEWLINE
        inc b
find_row_back:
        dec hl
        cp (hl)
        jr nz,find_row_back
        djnz find_row_back
        inc hl
        ret

; $0A2A: leaves the rows full of spaces, or empty if there is less than 3.25K of RAM.
cls:
        ld bc,24*256+33
        call locate
        ld a,(RAMTOP+1)
        cp $4D
        ld bc,24
        jr c,cls_sized
        LINGER 245
        IDLE 300
        ld bc,24*33
cls_sized:
        push bc
        call resize_display
        pop bc
        ld a,b
        and a
        jr z,cls_rows
        ld a,32
cls_rows:
        ld e,a
        ld c,24
        push hl
cls_row:
        ld b,e
        inc b
        jr cls_count
cls_cell:
        ld (hl),0
        inc hl
cls_count:
        djnz cls_cell
        ld (hl),NEWLINE
        inc hl
        dec c
        jr nz,cls_row
        pop hl
        jr located

; $0B6B: prints the BC characters at DE.
print_string:
        ld a,b
        or c
        dec bc
        ret z
        ld a,(de)
        inc de
        bit 6,a
        jr nz,print_keyword
        rst $10
        IDLE 35
        jr print_string

print_keyword:
        ld a,REFUSE_KEYWORD
        jp REFUSE

; Prints HL in decimal.
print_decimal:
        ld bc,16*256
decimal_divide:
        add hl,hl
        ld a,c
        rla
        cp 10
        jr c,decimal_bit
        sub 10
        inc l
decimal_bit:
        ld c,a
        djnz decimal_divide
        push bc
        ld a,h
        or l
        call nz,print_decimal
        pop bc
        ld a,c
        add a,ZERO
        jp print
