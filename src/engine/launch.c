#include "engine/launch.h"

#include "format/rzx.h"
#include "format/snapshot.h"
#include "format/tape_file.h"

enum { MOST_FRAMES_TO_START = 45000 }; /* a quarter of an hour of tape */

static bool launch_tape(machine *m, take *run, tape_format format, diag *err)
{
    tape_free(&run->reel);
    return tape_file_read(&run->reel, format, &run->image.bytes, err) &&
           launch_spectrum(m, &run->image, err);
}

static bool launch_program(machine *m, take *run, diag *err)
{
    const program *image = &run->image;
    if (m->model->is_zx81 != (image->kind == PROGRAM_P))
        return diag_fail(err, "this program is not for the %s", m->model->name);
    switch (image->kind) {
    case PROGRAM_CODE: return launch_spectrum(m, image, err);
    case PROGRAM_TAP: return launch_tape(m, run, TAPE_TAP, err);
    case PROGRAM_TZX: return launch_tape(m, run, TAPE_TZX, err);
    case PROGRAM_PZX: return launch_tape(m, run, TAPE_PZX, err);
    case PROGRAM_SNA: return snapshot_load(m, SNAPSHOT_SNA, &image->bytes, err);
    case PROGRAM_Z80: return snapshot_load(m, SNAPSHOT_Z80, &image->bytes, err);
    case PROGRAM_SZX: return snapshot_load(m, SNAPSHOT_SZX, &image->bytes, err);
    case PROGRAM_RZX:
        playback_free(&run->played);
        return rzx_read(&run->played, &image->bytes, err) && rzx_start(m, &run->played, err);
    case PROGRAM_P: return launch_zx81(m, image, err);
    default: return diag_fail(err, "this kind of program cannot be started");
    }
}

static bool run_to_start(machine *m, const take *run, diag *err)
{
    machine_set_marks(m, run->start.address, 1, MARK_BREAK);
    bool there = false;
    while (!there && !(m->state.events & STOP_FAULTS) && m->state.now.frame < MOST_FRAMES_TO_START)
        there = (machine_run(m, MACHINE_FRAME_END) & STOP_BREAK) && machine_is_at(m, run->start);
    machine_clear_marks(m, run->start.address, 1, MARK_BREAK);

    const unsigned faults = there ? 0 : m->state.events & STOP_FAULTS;
    if (!there && !faults)
        return diag_fail(
            err,
            "the program did not get to \"start\" ($%04X) in %d frames; it is at $%04X. "
            "No keys are pressed before frame 0: if it waits for one, use a \"reach\" step",
            run->start.address, MOST_FRAMES_TO_START, machine_pc(m));
    if (run->reel.count)
        launch_spectrum_pin_clock(m);
    else
        machine_restart_clock(m, m->state.now.tstate);
    m->state.events = faults;
    return true;
}

machine *take_launch(take *run, diag *err)
{
    machine *m = machine_new(run->model, run->rom);
    m->reel = &run->reel;
    if (run->origin) {
        m->recording = run->played.frames.count ? &run->played : nullptr;
        machine_restore(m, run->origin);
        return m;
    }
    m->state.arrived &= run->image.kind < PROGRAM_SNA || run->image.kind > PROGRAM_RZX;
    if (!launch_program(m, run, err) || (run->has_start && !run_to_start(m, run, err))) {
        machine_free(m);
        return nullptr;
    }
    run->origin = machine_save(m);
    return m;
}

void take_free(take *run)
{
    program_free(&run->image);
    symbols_free(&run->symbols);
    LIST_FREE(run->inputs);
    tape_free(&run->reel);
    playback_free(&run->played);
    free(run->origin);
    *run = (take){};
}
