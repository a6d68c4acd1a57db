; Addresses, codes and macros. The machine knows some of them too: see ../system.h and ../traps.c.

MIRROR          EQU $2000

KEY_TABLE       EQU $007E
PICTURE         EQU $0281       ; IX holds one of these two: what comes after the current margin
FRAME_SYNC      EQU $028F
KEYBOARD        EQU $02BB
NEXT_LINE       EQU $0676
REPORT          EQU $06AE
USR_RETURN      EQU $1520
USR_JUMP        EQU $1ACD
SERVED          EQU $1D00
FONT            EQU $1E00

REFUSE          EQU $3DFF       ; the machine stops here, with one of these in A
REFUSE_LINE     EQU 0
REFUSE_EDITOR   EQU 1
REFUSE_KEYWORD  EQU 2
REFUSE_PAUSE    EQU 3
REFUSE_RESULT   EQU 4

NMI_OFF         EQU $FD
NMI_ON          EQU $FE
END_VSYNC       EQU $FF

ERR_NR          EQU $4000
FLAGS           EQU $4001
ERR_SP          EQU $4002
RAMTOP          EQU $4004
PPC             EQU $4007
D_FILE          EQU $400C
DF_CC           EQU $400E
VARS            EQU $4010
CH_ADD          EQU $4016
STKEND          EQU $401C
DF_SZ           EQU $4022
LAST_K          EQU $4025
DEBOUNCE        EQU $4027
MARGIN          EQU $4028
NXTLIN          EQU $4029
SEED            EQU $4032
FRAMES          EQU $4034
S_POSN          EQU $4039       ; the column, from 33 down, and then the row, from 24 down
CDFLAG          EQU $403B
PROGRAM         EQU $407D

; Bits of CDFLAG.
NEW_KEY         EQU 0
WANTS_SLOW      EQU 6
IS_SLOW         EQU 7

; What ERR_NR holds: one less than the report's code.
OUT_OF_MEMORY   EQU 3
SCREEN_FULL     EQU 4
STOPPED         EQU 8
OUT_OF_RANGE    EQU 10
BREAK_PRESSED   EQU 12

QUOTE           EQU $0B
EQUALS          EQU $14
SLASH           EQU $18
COMMA           EQU $1A
ZERO            EQU $1C
NEWLINE         EQU $76
NUMBER          EQU $7E         ; five bytes of floating point follow

; Moves on to an address. Programs use ROM bytes as random numbers, so the gap is filled with noise.
noise           DEFL 1
PLACE           MACRO address
        IF $ > MIRROR+address
        .ERROR The code before this entry point runs into it
        ENDIF
        REPT MIRROR+address-$
noise           DEFL noise*25173+13849
        DEFB HIGH noise
        ENDM
        ENDM

; Passes exactly this many T-states, and changes no register. The original ROM's timings were
; measured from outside, and these make up the difference, so that programs keep their pace.
; An odd number must be at least 21, and none may be 2 or 6 more than that or than 0.
IDLE            MACRO tstates
idle_left       DEFL tstates
        IF idle_left > 80
idle_loops      DEFL (idle_left-55)/13
idle_left       DEFL idle_left-23-13*idle_loops
        push bc
        ld b,idle_loops
        djnz $
        pop bc
        ENDIF
        IF idle_left & 1
idle_left       DEFL idle_left-21
        push af
        pop af
        ENDIF
        IF idle_left & 2
idle_left       DEFL idle_left-10
        jp $+3
        ENDIF
        IF idle_left > 80
        .ERROR No instructions take that long
        ENDIF
        REPT idle_left/4
        nop
        ENDM
        ENDM

; Adds to R, in 33 T-states, as if that many more instructions had run. It changes AF. Programs take
; random numbers from R, and so get the same ones as on the original ROM.
ADD_TO_R        MACRO fetches
        ld a,r
        rlca
        add a,2*fetches
        rrca
        ld r,a
        ENDM

; IDLE for long times, to the nearest 26 T-states. It changes AF and BC.
LINGER          MACRO thousands
        ld bc,thousands*77/2
        call linger
        ENDM
