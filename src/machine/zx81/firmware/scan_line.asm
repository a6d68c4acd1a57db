; INT, at the end of each scan line of the picture. HL is the row's address with A15 set, C counts
; its scan lines and B the rows. A is what R must start from to interrupt again after 32 cells.
; Both ways to the next line take 58 T-states, which makes a line of 207.
        dec c
        jr nz,same_row
        pop hl                  ; the byte after the NEWLINE that halted us
        ld c,8
        djnz show_line
        ret
same_row:
        pop de
        ret z                   ; never taken
        jp show_line-MIRROR
show_line:
        ld r,a
        ei
        jp (hl)
