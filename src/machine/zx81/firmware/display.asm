; The display driver. A frame is VSYNC, a margin, the picture and another margin.

; The margin has one line to go. Waiting for its NMI in HALT puts us in step with the line.
margin_over:
        ex af,af'
        push af
        push bc
        push de
        push hl
        ld hl,(D_FILE)
        set 7,h
        halt
        out (NMI_OFF),a
        jp (ix)

; The display file starts with a NEWLINE, which is shown as a row of one scan line. Its INT
; restarts the ULA's line sync.
picture:
        ld bc,25*256+1
        call first_line
        ld ix,FRAME_SYNC
        IDLE 20
        ADD_TO_R 127

start_margin:
        ld a,(MARGIN)
        neg
        inc a
        ex af,af'
        out (NMI_ON),a
        pop hl
        pop de
        pop bc
        pop af
        ret

first_line:
        inc de                  ; for its 6 T-states, as the first INT must fall just so
        ld a,$F5
        ld r,a
        ld a,$DD
        ei
        jp (hl)

; Counts the frame and reads the keyboard, whose first port read starts VSYNC.
frame_sync:
        ld hl,(FRAMES)
        dec hl
        ld a,h
        and $7F
        or l
        jr z,frames_run_out
frames_counted:
        ld (FRAMES),hl
        IDLE 29
        call KEYBOARD
        call note_key
        IDLE 254
        ADD_TO_R 111
        out (END_VSYNC),a
        ld ix,PICTURE
        IDLE 68
        jp start_margin

; With bit 15 clear, FRAMES is timing a PAUSE.
frames_run_out:
        or h
        ld h,l
        jr nz,frames_counted
        ld a,REFUSE_PAUSE
        jp REFUSE

; $0F2B
slow:
        ld hl,CDFLAG
        set WANTS_SLOW,(hl)

; $0207: makes the speed what CDFLAG asks for.
apply_speed:
        ld hl,CDFLAG
        ld a,(hl)
        add a,a
        xor (hl)
        ret p
        bit WANTS_SLOW,(hl)
        jr z,stop_display
start_display:
        set IS_SLOW,(hl)
        push af
        push bc
        push de
        push hl
        IDLE 300
        jp frame_sync

; $0F23
fast:
        res WANTS_SLOW,(iy+CDFLAG-ERR_NR)

; $02E7: FAST for the time being.
stop_display:
        out (NMI_OFF),a
        res IS_SLOW,(iy+CDFLAG-ERR_NR)
        ret

linger:
        dec bc
        ld a,b
        or c
        jr nz,linger
        ret
