; Growing and shrinking the display file. All above it, up to STKEND, moves.

; Makes BC bytes of room at HL. Keeps HL and DE.
insert:
        push de
        push hl
        ld hl,(STKEND)
        add hl,bc
        ld de,36                ; the least that must stay free below the stack
        add hl,de
        sbc hl,sp
        jp nc,out_of_memory
        IDLE 588
        pop hl
        push hl
        call bytes_above
        ex (sp),hl
        ld de,(STKEND)
        call move_pointers
        ex (sp),hl
        ld b,h
        ld c,l
        ld hl,(STKEND)
        ex de,hl
        lddr
        pop hl
        pop de
        ret

out_of_memory:
        rst $08
        DEFB OUT_OF_MEMORY

; HL becomes the number of bytes from HL to STKEND, both included.
bytes_above:
        ld de,(STKEND)
        ex de,hl
        and a
        sbc hl,de
        inc hl
        ret

; Adds BC to each of the nine system variables from D_FILE to STKEND that points above HL.
; Keeps BC, DE and HL.
move_pointers:
        push de
        ld de,D_FILE
move_pointer:
        ld a,(de)
        inc e
        scf
        sbc a,l
        ld a,(de)
        sbc a,h
        jr c,move_pointer_next
        dec e
        ld a,(de)
        add a,c
        ld (de),a
        inc e
        ld a,(de)
        adc a,b
        ld (de),a
move_pointer_next:
        inc e
        ld a,e
        cp LOW (STKEND+2)
        jr nz,move_pointer
        pop de
        ret

; Makes the display file end BC bytes after HL. Keeps HL.
resize_display:
        push hl
        add hl,bc
        ld de,(VARS)
        sbc hl,de
        ld b,h
        ld c,l
        pop hl
        ret z
        jr nc,grow_display
        push hl
        ld hl,(VARS)
        push hl
        call bytes_above
        ex (sp),hl
        push hl
        dec hl
        call move_pointers
        pop hl
        ld de,(VARS)
        pop bc
        ldir
        pop hl
        ret

; The original makes this room a byte at a time, and takes as long.
grow_display:
        push bc
grow_display_byte:
        IDLE 2000
        dec bc
        ld a,b
        or c
        jr nz,grow_display_byte
        pop bc
        jp insert
