; Making sense of the keyboard.

; $07BD: given KEYBOARD's HL in BC, gives carry if exactly one key is down, with the key's number
; in A and DE and the address of its character in HL. Like the original, it never returns if no
; key is down.
decode:
        ld a,b
        rra
        ccf
        sbc a,a
        and 39                  ; the shifted characters follow the plain ones
        sub 6
decode_row:
        add a,5
        rrc c
        jr c,decode_row
        ld e,a
        ld a,c
        xor $7F
        ret nz
        scf
        rr b
decode_column:
        inc e
        nop
        rrc b
        jr c,decode_column
        ld a,b
        xor $7F
        ret nz
        ld d,a
        ld a,e
        ld hl,KEY_TABLE-1
        add hl,de
        scf
        ret

; $0F46: gives no carry if SPACE is down.
test_break:
        ld a,$7F
        in a,($FE)
        rra

; $0F4B
forget_key:
        res NEW_KEY,(iy+CDFLAG-ERR_NR)
        ld a,$FF
        ld (DEBOUNCE),a
        ret
