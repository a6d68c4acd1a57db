; A workload shaped like a game: each turn reads the keys, flies 14 sparks about, rubs them out and
; draws them again, looks at the attributes for walls and scrolls a strip of ground.
; With IDLE it halts after each turn, which leaves two thirds of a frame. With CONTENDED it lies in
; the memory that the ULA shares. With PAGED it first pages in bank 4. With BUG it draws another
; lamp once `late` is set.
        IF DEFINED CONTENDED
        org $6000
        ELSE
        org $8000
        ENDIF

SPARKS  equ 14
COLUMN  equ 0                   ; a spark's fields
LINE    equ 1
ACROSS  equ 2
DOWN    equ 3
SPARK   equ 4
VECTORS equ $fc00
HANDLER equ $fbfb

start:  di
        IF DEFINED PAGED
        ld bc, $7ffd
        ld a, $14
        out (c), a
        ENDIF
        ld hl, VECTORS
        ld bc, 257
vector: ld (hl), high HANDLER
        cpi
        jp pe, vector
        ld a, $c3
        ld (HANDLER), a
        ld hl, count_frame
        ld (HANDLER + 1), hl
        ld a, high VECTORS
        ld i, a
        im 2
        ld de, sparks
        ld c, SPARKS * SPARK
seed_sparks:
        call noise
        and $7f
        ld (de), a
        inc de
        dec c
        jr nz, seed_sparks
        ei

turn:
        IF DEFINED IDLE
        halt
        ENDIF
        ld a, $fb
        in a, ($fe)
        cpl
        and 1
        ld (wind), a
        ld iy, sparks
        ld a, SPARKS
next_spark:
        push af
        call fly
        call bounce
        call paint
        ld bc, SPARK
        add iy, bc
        pop af
        dec a
        jp nz, next_spark
        call scroll_ground
        ld hl, turns
        inc (hl)
        ld a, (late)
        and a
        call nz, light_lamp
        jp turn

light_lamp:
        IF DEFINED BUG
        ld a, $10
        ELSE
        ld a, $20
        ENDIF
        ld ($5aff), a
        ret

fly:    call noise
        cp 20
        jr nc, fly_on
        and 2
        dec a
        ld (iy + ACROSS), a
fly_on: ld a, (wind)
        add a, (iy + ACROSS)
        add a, (iy + COLUMN)
        and 31
        ld (iy + COLUMN), a
        ld b, (iy + LINE)
        inc b
        bit 2, (iy + DOWN)
        jr nz, fly_down
        dec b
        dec b
fly_down:
        ld a, 170
        cp b
        jr c, turn_round
        ld (iy + LINE), b
        ret
turn_round:
        ld a, (iy + DOWN)
        cpl
        ld (iy + DOWN), a
        ret

bounce: ld a, (iy + LINE)
        rlca
        rlca
        ld e, a
        and 3
        add a, $58
        ld d, a
        ld a, e
        and $e0
        add a, (iy + COLUMN)
        ld e, a
        ld a, (de)
        xor 2
        ld (de), a
        and 2
        ret z
        ld hl, (score)
        inc hl
        ld (score), hl
        ret

paint:  ld a, (iy + LINE)
        ld b, a
        and $38
        add a, a
        add a, a
        or (iy + COLUMN)
        ld e, a
        ld a, b
        scf
        rra
        rrca
        rrca
        and $38
        add a, $20
        xor b
        and $f8
        xor b
        ld d, a
        ld hl, sprite
        ld b, 8
paint_line:
        ld a, (de)
        xor (hl)
        ld (de), a
        inc hl
        inc d
        ld a, 7
        and d
        call z, next_row
        djnz paint_line
        ret

next_row:
        ld a, 32
        add a, e
        ld e, a
        sbc a, a
        and 8
        add a, d
        add a, -8
        ld d, a
        ret

scroll_ground:
        ld hl, $57e1
        ld de, $57e0
        ld bc, 31
        ld a, (de)
        ldir
        inc a
        ld (de), a
        ret

; A 16-bit xorshift; the result is in A.
noise:  ld hl, (state)
        ld a, h
        rra
        ld a, l
        rra
        xor h
        ld h, a
        ld a, l
        rra
        ld a, h
        rra
        xor l
        ld l, a
        xor h
        ld h, a
        ld (state), hl
        ret

count_frame:
        push af
        ld a, (ticks)
        inc a
        ld (ticks), a
        pop af
        ei
        ret

sprite: db $10, $54, $38, $ee, $38, $54, $10, $00
state:  dw $2b67
score:  dw 0
turns:  db 0
ticks:  db 0
wind:   db 0
late:   db 0
sparks: ds SPARKS * SPARK
        end start
