; Scanning the keyboard, which the display driver does in each VSYNC.

; $02BB: L has a 0 bit for each half-row in which a key is down. H has one for each such column,
; in bits 1 to 5, and for SHIFT, in bit 0. It also sets MARGIN for a 50 or a 60 Hz machine.
keyboard:
        ld bc,$FEFE
        ld h,$FF
        in a,(c)
        or 1                    ; SHIFT does not count as a key of its half-row
keyboard_row:
        or $E0
        ld d,a
        add a,1
        rr l
        ld a,d
        and h
        ld h,a
        IDLE 12
        rlc b
        in a,(c)
        jr c,keyboard_row
        rra
        rl h
        and $20
        jr z,keyboard_margin
        ld a,55-31
keyboard_margin:
        add a,31
        ld (MARGIN),a
        ret

; Keeps LAST_K, DEBOUNCE and NEW_KEY, given KEYBOARD's HL. A key is new in the second frame that
; it is down, if none was down for the four before. There are no branches, since VSYNC lasts as
; long as this does.
note_key:
        ld de,(LAST_K)
        ld (LAST_K),hl
        ld a,l
        xor e
        ld l,a
        ld a,h
        xor d
        or l
        ld hl,DEBOUNCE
        or (hl)
        sub 1
        sbc a,a
        ld d,a                  ; $FF if nothing changed and the keyboard had settled
        ld a,e
        cp $FF
        sbc a,a
        ld e,a                  ; $FF if a key was down in the last frame
        ld a,(hl)
        rra
        or e
        and $0F
        ld (hl),a
        ld a,d
        and e
        ld hl,CDFLAG
        xor (hl)
        and 1 << NEW_KEY
        xor (hl)
        ld (hl),a
        ret
