; The instructions that games seldom use. Each label follows one whose result is documented.

        ORG $8000

main:
        di
        ld a,$19
        add a,$28
        daa
after_daa:
        ld a,i
after_ld_a_i:
        ld hl,digits
        ld bc,2
        ld a,$12
        scf
        cpi
after_cpi:
        ld hl,digits
        ld a,$7A
        rld
after_rld:
        ld bc,$0028
        push bc
        pop af
        scf                     ; F was loaded, not computed, so its bits 5 and 3 stay
after_scf_of_loaded:
        xor a
        cp $28
        scf                     ; and here they come from A alone
after_scf_of_computed:
        ld hl,$27FF
        add hl,bc
        bit 0,(hl)              ; bits 5 and 3 are those of MEMPTR's high byte
after_bit:

; Then every value goes through a mixture of them.
        ld b,0
        ld ix,digits
mix:
        ld a,b
        adc a,(ix+0)
        daa
        ccf
        rrd
        neg
        sra a
        cpl
        sbc hl,bc
        push hl
        ex (sp),ix
        pop ix
        ld hl,digits
        rl (ix+1)
        djnz mix
rest:
        jr rest

digits: DB $12,$34

        END main
