/* The inside of an alignment, shared by the files that make one. */
#ifndef ZXGOLD_DIFF_WALK_H
#define ZXGOLD_DIFF_WALK_H

#include "diff/align.h"
#include "diff/feed.h"
#include "diff/site.h"

/* The two runs' place in one strand. */
typedef struct {
    strand_id id;
    step_queue *queue[SIDES];
    bool begun;
    uint32_t differing;              /* the registers that differ, as in z80_effects */
    cause_id blamed[HALF_COUNT + 1]; /* meaningful for those only */
    cause_id adrift;    /* why the runs are apart, while no meeting point has been found */
    uint16_t stack_gap; /* the new SP less the old, when they were last in step */
    call_stack calls;
} strand;

/* The steps that each run takes alone before the two meet again. */
typedef struct {
    size_t steps[SIDES];
} gap;

typedef struct {
    uint64_t key;
    uint32_t search, ahead;
} sighting;

enum { SIGHTINGS = 1 << 14, MOST_CAUSES = 4000 };

struct alignment {
    bool is_zx81;
    bool from_start; /* as in align_options */
    relocation *map;
    step_feed feed[SIDES];
    strand strands[STRAND_COUNT];
    LIST(cause *) causes;
    cause_id last_change, last_effect[EFFECT_PATH + 1];
    uint32_t searches;
    site_table sites[SIDES];
    sighting sightings[SIDES][SIGHTINGS];
    /* By the new run's addresses. */
    cause_id memory[CELL_COUNT];
    cause_id by_handler[CELL_COUNT]; /* why a handler last wrote it differently */
    uint8_t written[CELL_COUNT], handler_wrote[CELL_COUNT];
};

static inline const z80_step *walk_at(alignment *self, const strand *path, int side, size_t ahead)
{
    return feed_at(&self->feed[side], path->id, ahead);
}

static inline site *walk_site(alignment *self, int side, const z80_step *step)
{
    return site_of(&self->sites[side], step);
}

static inline cause *walk_cause(const alignment *self, cause_id id)
{
    return id < FIRST_CAUSE ? nullptr : self->causes.items[id - FIRST_CAUSE];
}

/* What to blame when the runs are out of step and nothing more exact is known; or NO_CAUSE. */
static inline cause_id walk_last_upset(const alignment *self)
{
    return self->last_effect[EFFECT_PATH] ? self->last_effect[EFFECT_PATH] : self->last_change;
}

/* Whether the step after this one in its queue is not the next in memory. */
static inline bool walk_jumped(const z80_step *step)
{
    return step[1].pc != (uint16_t)(step->pc + step->length);
}

/* Whether a step sends to a port, or writes anywhere but on the stack. */
static inline bool walk_acts(alignment *self, int side, const z80_step *step)
{
    return step->port_access == STEP_PORT_OUT ||
           (step->write_count && walk_site(self, side, step)->effects.store.base != Z80_SP);
}

static inline void walk_follow_calls(strand *path, const site *here, const z80_step *step)
{
    if (UNLIKELY(step->write_count == 2) && (step->kind || here->decoded.flow == FLOW_CALL))
        call_stack_enter(
            &path->calls,
            (call_frame){.site = step->pc, .sp = step->pair[Z80_SP], .interrupt = step->kind});
    else if (UNLIKELY(here->decoded.flow == FLOW_RETURN))
        call_stack_unwind(&path->calls, step->pair[Z80_SP]);
}

/* One bit for each byte that is not zero. */
FORCE_INLINE uint32_t walk_nonzero_bytes(uint64_t word)
{
    const uint64_t low_bits = 0x7F7F7F7F7F7F7F7FU;
    const uint64_t tops = (((word & low_bits) + low_bits) | word) & ~low_bits;
    return (uint32_t)(tops * 0x0002040810204081U >> 56);
}

/* The registers that differ, but for R and the flags that programs do not test. */
FORCE_INLINE uint32_t walk_differing(const z80_step *was, const z80_step *now)
{
    enum { UNTESTED = Z80_FLAG_5 | Z80_FLAG_H | Z80_FLAG_3 | Z80_FLAG_N | Z80_FLAG_C };
    uint64_t one[3];
    uint64_t other[3];
    memcpy(one, was->pair, sizeof one);
    memcpy(other, now->pair, sizeof other);
    const uint64_t first = one[0] ^ other[0];
    return (walk_nonzero_bytes(first & ~(uint64_t)UNTESTED) |
            walk_nonzero_bytes(one[1] ^ other[1]) << 8 |
            walk_nonzero_bytes(one[2] ^ other[2]) << 16 |
            (uint32_t)(first & Z80_FLAG_C) << HALF_CARRY) &
           ~HALF_BIT(HALF_R);
}

/* rejoin.c: each looks ahead from the heads of a strand, and moves nothing. */

/* How far one run is ahead where both traces begin. */
gap rejoin_at_start(alignment *self, const strand *path);

/* Whether the heads, which are not yet partners, should become so. */
likeness rejoin_judge_heads(alignment *self, const strand *path);

/* After an edit of a few instructions. */
bool rejoin_nearby(alignment *self, const strand *path, gap *out);

/* After anything. If it finds no meeting point, `out` is how far to go before trying again. */
bool rejoin_anywhere(alignment *self, const strand *path, gap *out);

/* After a branch that one run took because it has still to wait for what `reason` read. */
bool rejoin_after_wait(alignment *self, const strand *path, const cause *reason, gap *out);

/* causes.c */

/* The cause of this kind that arises at the heads, made if it is new. `at` remembers it. `span` is
   nullptr where the heads are partners. */
cause_id causes_note(alignment *self, strand *path, cause_kind kind, site *at, const gap *span);
/* Makes the heads the scene that is shown for a cause. */
void causes_stage(alignment *self, const strand *path, cause_id id, const gap *span);

void causes_note_effect(alignment *self, cause_id id, effect_kind effect, const z80_step *was,
                        const z80_step *now);

/* blame.c */

/* The heads are the first steps that are compared. */
void blame_start(alignment *self, strand *path);

/* The heads are partners, and something about them differs. */
void blame_pair(alignment *self, strand *path, site *was_site, site *now_site, uint32_t differing);

/* gaps.c */

/* Why the last pair, a branch, led to different places; NO_CAUSE if it did not. */
cause_id blame_branch(alignment *self, strand *path);

/* Why the heads are different instructions, if that is not an edit: a return or an indirect jump
   went astray, or the code was overwritten. */
cause_id blame_strangers(alignment *self, strand *path);

/* Whether a gap writes or sends anything, or does more to the registers than alter the flags. */
bool blame_gap_acts(alignment *self, const strand *path, gap span);

/* Passes the steps of a gap, and puts what they do down to `reason`. */
void blame_gap(alignment *self, strand *path, gap span, cause_id reason);

#endif
