; The character that each key gives, by half-row.
        DEFB      $3F, $3D, $28, $3B    ;       Z X C V
        DEFB $26, $38, $29, $2B, $2C    ; A S D F G
        DEFB $36, $3C, $2A, $37, $39    ; Q W E R T
        DEFB $1D, $1E, $1F, $20, $21    ; 1 2 3 4 5
        DEFB $1C, $25, $24, $23, $22    ; 0 9 8 7 6
        DEFB $35, $34, $2E, $3A, $3E    ; P O I U Y
        DEFB $76, $31, $30, $2F, $2D    ; NEWLINE L K J H
        DEFB $00, $1B, $32, $33, $27    ; SPACE . M N B

; And with SHIFT.
        DEFB      $0E, $19, $0F, $18    ;       : ; ? /
        DEFB $E3, $E1, $E4, $E5, $E2    ; STOP LPRINT SLOW FAST LLIST
        DEFB $C0, $D9, $E0, $DB, $DD    ; "" OR STEP <= <>
        DEFB $75, $DA, $DE, $DF, $72    ; EDIT AND THEN TO left
        DEFB $77, $74, $73, $70, $71    ; RUBOUT GRAPHICS right up down
        DEFB $0B, $11, $10, $0D, $DC    ; " ) ( $ >=
        DEFB $79, $14, $15, $16, $D8    ; FUNCTION = + - **
        DEFB $0C, $1A, $12, $13, $17    ; pound , > < *
