; How every chapter begins. The chapter's own code starts at main.

        ORG $8000

start:
        IF DEFINED HARMLESS_EDIT
        nop                     ; moves every routine and variable
        ENDIF
        ei
        xor a
        call ROM_BORDER
        ld a,UPPER_SCREEN
        call ROM_OPEN_CHANNEL
        jp main

; The ROM's routines, by the names that this game gives them.
ROM_BEEPER      EQU $03B5       ; DE = cycles, HL = period; changes IX
ROM_OPEN_CHANNEL EQU $1601      ; A = stream
ROM_PRINT_BC    EQU $1A1B       ; up to 9999, with no padding
ROM_PRINT_PADDED EQU $1A28      ; the number at HL, high byte first, in four columns
ROM_PRINT_STRING EQU $203C      ; BC characters from DE
ROM_BORDER      EQU $229B       ; A = colour

UPPER_SCREEN    EQU 2
INK_CODE        EQU 16
PAPER_CODE      EQU 17
BRIGHT_CODE     EQU 19
AT_CODE         EQU 22

TICK_FRAMES     EQU 2

; The game takes one step, a tick, every second frame.
wait_for_tick:
        ld b,TICK_FRAMES
        ; falls into wait_frames

; Waits for B interrupts.
wait_frames:
        halt
        djnz wait_frames
        ret

        INCLUDE "src/cells.asm"
        INCLUDE "src/garden.asm"
