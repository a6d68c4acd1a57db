; Sticky walls.

; Takes one step of DE. Inside a wall, only the exact reverse of the step that led there counts.
run:
        ld a,(under_runner)
        cp WALL
        jr nz,run_free
        ld hl,(last_step)
        adc hl,de               ; the CP left no carry
        ret nz
run_free:
        ld a,d
        or e
        ret z
        ld (last_step),de
        ld hl,(runner)
        add hl,de
        jp move_runner

last_step:      DEFW 0
