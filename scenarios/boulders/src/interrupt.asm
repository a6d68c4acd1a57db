; The game's own interrupt. It keeps time and reads the keys, even in the middle of a redraw.

; The bus may hold any byte, so the table has 257 equal bytes, and every vector is $FDFD.
VECTOR_TABLE    EQU $FE00
VECTOR_BYTE     EQU $FD
VECTOR_TARGET   EQU VECTOR_BYTE * 257
JP_OPCODE       EQU $C3

STEP_FRAMES     EQU 8

NO_ORDER        EQU 0
ORDER_UP        EQU -MAP_WIDTH & $FF    ; a move is what it adds to the player's square
ORDER_DOWN      EQU MAP_WIDTH
ORDER_LEFT      EQU -1 & $FF
ORDER_RIGHT     EQU 1
ORDER_GIVE_UP   EQU 64

step_clock:     DEFB 0          ; frames since the last step began
held_order:     DEFB NO_ORDER   ; what the keys say now
fresh_order:    DEFB NO_ORDER   ; the last new press, kept so that a short tap is not lost

; Half-row, bit and order.
order_keys:
        DEFB $FB, %00001, ORDER_UP      ; Q
        DEFB $FD, %00001, ORDER_DOWN    ; A
        DEFB $DF, %00010, ORDER_LEFT    ; O
        DEFB $DF, %00001, ORDER_RIGHT   ; P
        DEFB $FB, %01000, ORDER_GIVE_UP ; R
        DEFB 0

install_interrupt:
        di
        ld hl,VECTOR_TABLE
        ld de,VECTOR_TABLE + 1
        ld bc,256
        ld (hl),VECTOR_BYTE
        ldir
        ld a,JP_OPCODE
        ld (VECTOR_TARGET),a
        ld hl,on_interrupt
        ld (VECTOR_TARGET + 1),hl
        ld a,HIGH VECTOR_TABLE
        ld i,a
        im 2
        ei
        ret

on_interrupt:
        push af
        push hl
        ld hl,step_clock
        inc (hl)
        call scan_keys
        ld hl,held_order
        cp (hl)
        ld (hl),a
        jr z,on_interrupt_done
        or a
        jr z,on_interrupt_done
        ld (fresh_order),a
on_interrupt_done:
        pop hl
        pop af
        ei
        reti

; Returns the order of the first key that is down in A.
scan_keys:
        ld hl,order_keys
scan_keys_next:
        ld a,(hl)
        or a
        ret z
        in a,(ULA_PORT)
        inc hl
        and (hl)
        inc hl
        ld a,(hl)
        ret z
        inc hl
        jr scan_keys_next

; Waits for the next step, and returns its order in A.
wait_for_step:
        halt
        ld hl,step_clock
        ld a,(hl)
        cp STEP_FRAMES
        jr c,wait_for_step
        ld (hl),0
        ld hl,fresh_order
        ld a,(hl)
        ld (hl),NO_ORDER
        or a
        ret nz
        ld a,(held_order)
        ret
