; The interrupt, the tick that it gives, and seconds counted from the ticks.

PAL_LOOPS       EQU 1980        ; measure_frame counts about 2190 at 50 Hz and 1760 at 60 Hz
TURN_LOOPS      EQU 200

ticks_per_second: DEFB 0        ; packed decimal: $50 or $60
ticks:          DEFB 0          ; packed decimal, in this second
seconds:        DEFB 0          ; packed decimal

time_place:     DEFB AT_CODE, 1, 20, END_OF_TEXT
rate_place:     DEFB AT_CODE, 1, 27, "/S", AT_CODE, 1, 25, END_OF_TEXT

; Finds the frame rate while the ROM's interrupt still runs, and then takes the interrupt over.
start_clock:
        call measure_frame
        ld hl,-PAL_LOOPS
        add hl,bc
        ld a,$50
        jr c,start_clock_known
        ld a,$60
start_clock_known:
        ld (ticks_per_second),a
        di
        ld hl,tick_flag
        ld (FLAG_POINTER),hl
        ld a,VECTOR_PAGE
        ld i,a
        im 2
        ei
        ret

; Returns in BC how often a short loop runs between two interrupts.
measure_frame:
        ld hl,FRAMES
        ld bc,0
        ei
        halt
        ld a,(hl)
measure_frame_loop:
        inc bc
        cp (hl)
        jr z,measure_frame_loop
        ret

show_clock:
        ld a,(ticks_per_second)
        ld hl,rate_place
        call show_figure
        ; falls into show_time

show_time:
        ld a,(seconds)
        ld hl,time_place
        jp show_figure

; Everything but the ship is paced by turns of the main loop.
pace_turn:
        ld b,TURN_LOOPS
pace_turn_loop:
        nop
        nop
        djnz pace_turn_loop
        ret

; Lowers the tick flag. Sets carry if it was raised.
take_tick:
        ld hl,tick_flag
        srl (hl)                ; one instruction, so the handler cannot come between
        ret nc
        ld hl,ticks
        call count_up
        ld a,(ticks_per_second)
        cp (hl)
        call z,next_second
        scf
        ret

next_second:
        ld (hl),0
        ld hl,seconds
        call count_up
        jr show_time

; Adds one to the packed decimal at HL.
count_up:
        ld a,(hl)
        add a,1
        daa
        ld (hl),a
        ret
