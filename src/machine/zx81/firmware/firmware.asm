; The built-in ZX81 firmware: a display driver, the routines that machine-code programs call, and
; enough BASIC to start them.
;
; The ROM appears at $0000 and again at $2000. Programs know only the first copy, so all that is
; allowed to run there is the entry points below. The rest is assembled to run in the second copy,
; where no call meant for the original ROM can land in the middle of it. `served` lists both, and
; the machine stops at any other address.

        INCLUDE "names.asm"

        ORG MIRROR

        PLACE $0000
        out (NMI_OFF),a
        jr $

        PLACE $0008
        jp error_restart

        PLACE $0010
        jp print

        PLACE $0038
        INCLUDE "scan_line.asm"
scan_line_end:

        PLACE $0066
        INCLUDE "margin_line.asm"
margin_line_end:

        PLACE KEY_TABLE
        INCLUDE "key_table.asm"

; Traces know the display driver by its place in the first $0300 bytes, as in the original.
driver:
        INCLUDE "display.asm"
driver_end:

        PLACE $0207
        jp apply_speed
scan:
        INCLUDE "scan.asm"
scan_end:

        PLACE PICTURE
        jp picture

        PLACE FRAME_SYNC
        jp frame_sync

        PLACE KEYBOARD
        jp keyboard

        PLACE $02E7
        jp stop_display

        PLACE NEXT_LINE
        jp next_line

        PLACE REPORT
        jp report

        PLACE $07BD
        jp decode

        PLACE $0808
        jp print

        PLACE $08F5
        jp print_at

        PLACE $0A2A
        jp cls

        PLACE $0B6B
        jp print_string

        PLACE $0F23
        jp fast

        PLACE $0F2B
        jp slow

        PLACE $0F46
        jp test_break

        PLACE $0F4B
        jp forget_key

        PLACE USR_RETURN
        ret

        PLACE $1530
inside:
        INCLUDE "keyboard.asm"
        INCLUDE "print.asm"
        INCLUDE "memory.asm"
        INCLUDE "basic.asm"
inside_end:

        PLACE USR_JUMP
        ret

        PLACE SERVED
        DEFW driver, driver_end, scan, scan_end, inside, inside_end
        DEFW $0000, $0004
        DEFW $0038, scan_line_end-MIRROR
        DEFW $0066, margin_line_end-MIRROR
        IRP entry, $0008, $0010, $0207, PICTURE, FRAME_SYNC, KEYBOARD, $02E7, NEXT_LINE, $07BD
        DEFW entry, entry+1
        ENDM
        IRP entry, $0808, $08F5, $0A2A, $0B6B, $0F23, $0F2B, $0F46, $0F4B
        DEFW entry, entry+1
        ENDM
        DEFW 0, 0

        PLACE FONT
        INCLUDE "font.asm"
