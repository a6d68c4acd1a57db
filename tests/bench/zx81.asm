; A ZX81 workload in SLOW mode: it reads the keys and stirs the top rows of the display file for ever.
; With BUG it draws another lamp once `late` is set.
        org 16514

D_FILE  equ 16396

start:  call $02bb
        ld hl, (D_FILE)
        ld c, 8
row:    inc hl
        ld b, 32
cell:   ld a, (hl)
        add a, b
        and $bf
        ld (hl), a
        inc hl
        djnz cell
        dec c
        jr nz, row
        ld a, (late)
        and a
        call nz, light_lamp
        jr start

light_lamp:
        inc hl
        IF DEFINED BUG
        ld (hl), $08
        ELSE
        ld (hl), $80
        ENDIF
        ret

late:   db 0
        end start
