/* A whole computer: its state, which is a plain value, and what is attached to it or watching it.
   Nothing that watches a machine changes what it does. */
#ifndef ZXGOLD_MACHINE_MACHINE_H
#define ZXGOLD_MACHINE_MACHINE_H

#include "machine/firmware.h"
#include "machine/keys.h"
#include "machine/picture.h"
#include "machine/place.h"
#include "machine/playback.h"
#include "machine/sound.h"
#include "machine/spectrum/state.h"
#include "machine/spectrum/wiring.h"
#include "machine/tape.h"
#include "machine/zx81/state.h"
#include "z80/call_stack.h"
#include "z80/notes.h"
#include "z80/step.h"

enum { ADDRESS_SPACE = 0x10000, MACHINE_MOST_MEMORY = SPECTRUM_MOST_MEMORY };

/* Why machine_run stopped; several can hold at once, and none does if it reached `until`. */
typedef enum {
    STOP_FRAME = 1 << 0, /* a frame ended, and the machine is at the start of the next */
    STOP_BREAK = 1 << 1, /* PC is on a MARK_BREAK, and that instruction has not run */
    STOP_WATCH = 1 << 2, /* the last instruction wrote to a MARK_WATCH */
    STOP_STEPS = 1 << 3, /* the room for steps is full */
    STOP_BLOCK = 1 << 4, /* a tape block has gone in */

    /* These also stay set in machine_state.events. */
    STOP_LOCKED = 1 << 5,      /* in a HALT that nothing can end; reported at the frame's end */
    STOP_RESET = 1 << 6,       /* PC is 0 */
    STOP_BASIC_ERROR = 1 << 7, /* other than "OK" and STOP */
    STOP_RETURNED = 1 << 8,    /* from USR */
    STOP_UNSUPPORTED = 1 << 9, /* the built-in firmware cannot serve what the program asks */
    STOP_DESYNC = 1 << 10,     /* an RZX no longer fits the program */

    STOP_FAULTS = STOP_LOCKED | STOP_RESET | STOP_BASIC_ERROR | STOP_UNSUPPORTED | STOP_DESYNC,
    STOP_EVENTS = STOP_FAULTS | STOP_RETURNED,
} machine_stop;

typedef struct {
    z80_regs cpu;
    moment now;
    uint16_t fetches; /* M1 cycles in this frame, interrupt acknowledges included */
    bool arrived; /* the marks at PC have been reported: running on starts with its instruction */
    unsigned events;       /* the STOP_EVENTS so far */
    uint32_t event_detail; /* the family's own, for machine_describe_fault */
    key_set keys;
    key_rows rows_scanned; /* those that port reads have covered since this was last cleared */
    uint64_t digest;       /* of this frame's instructions so far */
    call_stack calls;      /* kept by LOOP_DEBUG only */
    playback_position played;
    union {
        spectrum_state spectrum;
        zx81_state zx81;
    };
    uint8_t memory[MACHINE_MOST_MEMORY]; /* last, as only model->memory_size bytes are in use */
} machine_state;

/* Each loop keeps `digest` and `frame_digest`. The others do more, at a price. */
typedef enum {
    LOOP_DIGEST,
    LOOP_DEBUG, /* keeps `calls`, `written` and `last_write`, and honours MARK_WATCH */
    LOOP_TRACE, /* fills `steps` */
    LOOP_COUNT,
} machine_loop;

/* What is special about an address. Every loop honours them but MARK_WATCH, at no cost to the
   addresses that have none. */
typedef enum {
    MARK_DISPLAY = 1 << 0, /* the first two are the family's own */
    MARK_TRAP = 1 << 1,
    MARK_BREAK = 1 << 2,  /* stop before an instruction that starts here */
    MARK_UNSEEN = 1 << 3, /* for coverage: cleared when an instruction starts here */
    MARK_WATCH = 1 << 4,  /* stop after an instruction that writes here */

    MARK_ARRIVALS = MARK_TRAP | MARK_BREAK | MARK_UNSEEN,
} machine_mark;

/* The picture, which is drawn only while someone looks. */
typedef struct {
    bool drawing;
    moment since;      /* when drawing was turned on */
    uint32_t position; /* the family's own: how far `partial` is drawn */
    uint32_t partial_began;
    picture partial;

    bool has_whole;
    bool whole_synced;    /* false if a ZX81 gave no sync, so that it is blank */
    uint32_t whole_began; /* the frame in which it began */
    picture whole;        /* the latest that was drawn from top to bottom */
} machine_beam;

typedef struct {
    moment when; /* of the instruction's start */
    uint16_t pc, address;
    uint8_t before, after;
} machine_write;

typedef struct machine {
    /* For the run loops. */
    core_notes notes;
    unsigned stop;
    uint8_t bank;                    /* at $C000 */
    z80_step *next_step, *last_step; /* in the room for them */
    z80_step blank_step;
    int32_t wait_from; /* ZX81: the clock from which WAIT holds cycles up */
    uint8_t marks[ADDRESS_SPACE];
    spectrum_wiring wiring;

    machine_state state;

    const machine_model *model;
    bool built_in_firmware;
    const tape *reel;          /* borrowed; nullptr for none */
    const playback *recording; /* the same */

    machine_loop loop;
    uint64_t frame_digest; /* of the frame that last ended */
    sound_log *sound;      /* borrowed; if set, it grows */
    z80_step *steps;       /* borrowed: LOOP_TRACE adds here, and stops when it is full */
    size_t step_count, step_room;
    machine_write last_write;       /* to a MARK_WATCH */
    uint8_t written[ADDRESS_SPACE]; /* since last cleared: bit N if written with bank N paged in */
    uint32_t unseen_cleared;        /* how many MARK_UNSEEN have been cleared */
    machine_beam beam;
    code_cache cache;
} machine;

/* A machine just switched on, running LOOP_DIGEST. */
machine *machine_new(const machine_model *model, const firmware *rom);
void machine_free(machine *m);

/* A copy of the state, for machine_restore on any machine of the same model, tape and recording. It
   is machine_state_size() bytes long, which may be less than the struct; free() it. */
size_t machine_state_size(const machine *m);
machine_state *machine_save(const machine *m);
void machine_restore(machine *m, const machine_state *saved);

/* Call after changing `state` by hand in a way that writes or moves memory, as paging does. */
void machine_state_changed(machine *m);

#define MACHINE_FRAME_END UINT32_MAX

/* Runs whole instructions until T-state `until` of this frame is reached, the frame ends or
   something else stops it, and gives the machine_stop bits. Where a run is cut never changes it. */
unsigned machine_run(machine *m, uint32_t until);

/* Makes this moment T-state `tstate` of frame 0, with no events, calls or digest behind it. */
void machine_restart_clock(machine *m, uint32_t tstate);

/* T-states since frame 0 began. */
uint64_t machine_elapsed(const machine *m);

/* How many more frames an RZX supplies the port reads for, so that keys do nothing. */
uint32_t machine_playback_left(const machine *m);

static inline uint16_t machine_pc(const machine *m)
{
    return m->state.cpu.pair[Z80_PC];
}

/* Memory as the CPU sees it now, or in a named bank. A poke to ROM gives false. */
uint8_t machine_peek(const machine *m, uint16_t address);
uint16_t machine_peek_word(const machine *m, uint16_t address);
uint8_t machine_peek_place(const machine *m, place where);
bool machine_poke(machine *m, place where, uint8_t value);

/* The offset in state.memory of the RAM that a write there would change; negative for none. */
int32_t machine_locate_ram(const machine *m, place where);

/* Programs run below this address. What a ZX81 runs above it is the picture. */
static inline uint32_t machine_code_end(const machine *m)
{
    return m->model->is_zx81 ? ADDRESS_SPACE / 2 : ADDRESS_SPACE;
}

int machine_bank(const machine *m);                /* at $C000; 0 where there is no paging */
bool machine_is_at(const machine *m, place where); /* PC is there, with the right bank paged in */

/* An address, with the bank that is paged in there now. */
static inline place machine_place(const machine *m, uint16_t address)
{
    return (place){address, (int8_t)(m->model->paged && address >= 0xC000 ? m->bank : BANK_ANY)};
}

void machine_set_marks(machine *m, uint16_t first, uint32_t count, unsigned marks);
void machine_clear_marks(machine *m, uint16_t first, uint32_t count, unsigned marks);

/* Turns drawing on or off. Pictures that begin after this moment appear in `beam.whole`; at the
   start of a frame, that frame's own picture counts. machine_restore turns it off. */
void machine_set_drawing(machine *m, bool on);

/* Display memory as it stands, whatever the beam is doing. */
void machine_draw_memory(const machine *m, picture *out);
void machine_read_text(const machine *m, screen_text *out);
void machine_describe_text(const machine *m, buffer *out);    /* the same as lines of UTF-8 */
bool machine_pixel(const machine *m, unsigned x, unsigned y); /* of the paper: is it ink? */

/* The byte of a ZX81's display file that makes a cell; false if it has none. */
bool machine_cell_place(const machine *m, unsigned row, unsigned column, place *out);

/* Says what one of the STOP_FAULTS means, such as "BASIC error 2 Variable not found, 10:1". */
void machine_describe_fault(const machine *m, machine_stop fault, buffer *out);

/* Digests of what the hardware holds now, field by field. */
typedef enum { PART_CPU, PART_MEMORY, PART_DISPLAY, PART_SOUND, PART_COUNT } machine_part;
uint64_t machine_digest_part(const machine *m, machine_part part);

#endif
