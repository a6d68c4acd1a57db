/* Finds the routines in a run's steps, and times them. If one turns up at an address that has run
   before, the times so far are wrong, and another pass takes them again. */
#include <string.h>

#include "engine/replay.h"
#include "profile/profile.h"
#include "trace/format.h"
#include "z80/decode.h"

enum {
    RAM_START = 0x4000,
    PAGED_START = 0xC000,
    SPOTS = PAGED_START + SPECTRUM_BANKS * SPECTRUM_BANK_SIZE,
    DEEPEST = 256,
    OPENING_SHARE = 16,
    HALT_TSTATES = 4,
};

typedef enum { ROLE_PLAIN, ROLE_CALL, ROLE_RETURN, ROLE_DISPATCH, ROLE_HALT, ROLE_NEW_STACK } role;

/* An address in one bank. */
typedef struct {
    uint32_t bytes; /* of the instruction last seen here, which has this role */
    uint8_t role;
    bool was_interrupted;         /* PC has been here, though the instruction may never have run */
    uint32_t routine, first_cost; /* each plus one; 0 for none */
} spot;

typedef struct {
    uint32_t routine;
    uint32_t cost; /* of the call that began it, plus one; 0 for an interrupt */
    uint16_t sp;   /* where its return address is */
    bool has_new_stack;
    uint64_t spent;
} activation;

typedef struct {
    profile *out;
    const machine_model *model;
    bool timing, is_last_pass;
    spot spots[SPOTS];
    activation stack[DEEPEST];
    size_t depth;

    uint32_t frame, frame_busy;
    bool frame_halted, frame_interrupted;
    uint32_t frame_opener; /* the routine that was running as the frame began */
} profiler;

FORCE_INLINE spot *spot_of(profiler *self, const z80_step *step)
{
    return &self->spots[step->pc + (step->pc >= PAGED_START ? step->bank * SPECTRUM_BANK_SIZE : 0)];
}

static role decode_role(const z80_step *step)
{
    const z80_instruction decoded = z80_decode(step->bytes, step->length, step->pc);
    const z80_operand *first = &decoded.operand[0];
    switch (decoded.flow) {
    case FLOW_CALL: return ROLE_CALL;
    case FLOW_RETURN: return ROLE_RETURN;
    case FLOW_HALT: return ROLE_HALT;
    case FLOW_JUMP: return first->kind == OPERAND_AT_PAIR ? ROLE_DISPATCH : ROLE_PLAIN;
    default:
        return decoded.mnemonic == OP_ld && first->kind == OPERAND_PAIR && first->which == Z80_SP
                   ? ROLE_NEW_STACK
                   : ROLE_PLAIN;
    }
}

FORCE_INLINE uint32_t bytes_of(const z80_step *step)
{
    uint32_t bytes;
    memcpy(&bytes, step->bytes, sizeof bytes);
    return bytes;
}

static role role_of(spot *at, const z80_step *step)
{
    if (step->kind != STEP_INSTRUCTION) {
        at->was_interrupted = true;
        return ROLE_CALL;
    }
    if (at->bytes != bytes_of(step)) {
        at->bytes = bytes_of(step);
        at->role = (uint8_t)decode_role(step);
    }
    return at->role == ROLE_CALL && !step->write_count ? ROLE_PLAIN : at->role;
}

static uint32_t routine_at(profiler *self, const z80_step *step)
{
    spot *at = spot_of(self, step);
    if (!at->routine) {
        if ((at->first_cost || at->was_interrupted) && !self->is_last_pass)
            self->timing = false;
        LIST_PUSH(self->out->routines)->entry = step_place(step, step->pc);
        at->routine = (uint32_t)self->out->routines.count;
    }
    return at->routine - 1;
}

static activation *innermost(profiler *self)
{
    return &self->stack[self->depth - 1];
}

static uint32_t cost_of(profiler *self, const z80_step *step, uint32_t callee)
{
    profile *out = self->out;
    spot *at = spot_of(self, step);
    const uint32_t routine = innermost(self)->routine;
    for (uint32_t link = at->first_cost; link; link = out->costs.items[link - 1].next)
        if (out->costs.items[link - 1].routine == routine &&
            out->costs.items[link - 1].callee == callee)
            return link;
    *LIST_PUSH(out->costs) = (profile_cost){.where = step_place(step, step->pc),
                                            .routine = routine,
                                            .callee = callee,
                                            .next = at->first_cost};
    return at->first_cost = (uint32_t)out->costs.count;
}

static void leave(profiler *self)
{
    const activation *over = &self->stack[--self->depth];
    profile_routine *routine = &self->out->routines.items[over->routine];
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): one that is active is listed */
    if (--routine->active == 0) /* recursion must not count twice */
        routine->total += over->spent;
    routine->longest_call = MAX(routine->longest_call, over->spent);
    if (over->cost) {
        self->out->costs.items[over->cost - 1].tstates += over->spent;
        innermost(self)->spent += over->spent;
    }
}

/* `site` is nullptr for the first routine of all. */
static void enter(profiler *self, const z80_step *site, uint32_t routine, uint16_t sp)
{
    if (self->depth == DEEPEST)
        leave(self);
    activation call = {.routine = routine, .sp = sp};
    if (self->timing && site && site->kind == STEP_INSTRUCTION) {
        call.cost = cost_of(self, site, routine);
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): cost_of has listed it */
        self->out->costs.items[call.cost - 1].count++;
    }
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): `routine` is listed */
    self->out->routines.items[routine].calls += self->timing;
    self->out->routines.items[routine].active++;
    self->stack[self->depth++] = call;
}

static bool is_over(const activation *call, uint16_t sp)
{
    return (int16_t)(sp - call->sp) > 0;
}

/* Gives whether any routine has ended. */
static bool unwind(profiler *self, uint16_t sp)
{
    const size_t depth = self->depth;
    while (self->depth > 1 && is_over(innermost(self), sp))
        leave(self);
    return self->depth < depth;
}

/* A routine that has set up a stack of its own is still running, though SP says otherwise. */
static void call(profiler *self, const z80_step *step, const z80_step *next)
{
    const uint16_t sp_before = (uint16_t)(step->pair[Z80_SP] + 2);
    for (size_t i = 0; innermost(self)->has_new_stack && i < self->depth; i++)
        if (is_over(&self->stack[i], sp_before))
            self->stack[i].sp = sp_before;
    innermost(self)->has_new_stack = false;
    unwind(self, sp_before);
    enter(self, step, routine_at(self, next), step->pair[Z80_SP]);
}

/* Routines that jump to each other in a ring take no more room each time round. */
static void pass_into(profiler *self, const z80_step *step, uint32_t routine)
{
    const uint16_t sp = step->pair[Z80_SP];
    for (size_t depth = self->depth; depth; depth--) {
        const activation *call = &self->stack[depth - 1];
        if (call->routine == routine) {
            while (self->depth > depth)
                leave(self);
            return;
        }
        if (call->sp != sp && !is_over(call, sp))
            break;
    }
    enter(self, step, routine, sp);
}

/* JP (HL) starts a routine if it leads to a label, or is itself all that was called. Otherwise it
   is likely a way into an unrolled loop. */
static bool dispatches(profiler *self, const z80_step *step, const z80_step *next)
{
    if (spot_of(self, step)->routine)
        return true;
    const symbol *label = symbols_nearest(&self->out->run->symbols, step_place(next, next->pc));
    return label && label->where.address == next->pc;
}

static void follow(profiler *self, const z80_step *step, role part, const z80_step *next)
{
    if (part == ROLE_CALL) {
        call(self, step, next);
        return;
    }
    if (part == ROLE_NEW_STACK)
        innermost(self)->has_new_stack = true;
    const bool returned =
        (part == ROLE_RETURN || part == ROLE_DISPATCH) && unwind(self, step->pair[Z80_SP]);
    const bool is_picture = self->model->is_zx81 && next->pc >= ADDRESS_SPACE / 2;
    const bool is_usr = part == ROLE_RETURN && step->pc < RAM_START && next->pc >= RAM_START;
    if (!returned && !is_picture &&
        (is_usr || (part == ROLE_DISPATCH && dispatches(self, step, next))))
        routine_at(self, next);
    const uint32_t routine = spot_of(self, next)->routine;
    if (routine && routine - 1 != innermost(self)->routine)
        pass_into(self, step, routine - 1);
}

static void end_frame(profiler *self, bool is_whole)
{
    profile *out = self->out;
    const uint32_t busy = MIN(self->frame_busy, self->model->tstates_per_frame);
    if (busy > out->worst_busy) {
        out->worst_busy = busy;
        out->worst_frame = self->frame;
        for (size_t i = 0; i < out->routines.count; i++) {
            profile_routine *routine = &out->routines.items[i];
            routine->in_worst_frame = routine->frame == self->frame ? routine->in_frame : 0;
        }
    }
    /* Frame 0 begins after its interrupt. */
    is_whole &= self->frame != 0;
    out->full_frames += is_whole && busy && !self->frame_halted;
    if (is_whole && !self->frame_interrupted && !self->model->is_zx81) {
        out->first_missed = out->missed++ ? out->first_missed : self->frame;
        out->routines.items[self->frame_opener].missed++;
    }
    self->frame++;
    self->frame_busy = 0;
    self->frame_halted = self->frame_interrupted = false;
    self->frame_opener = innermost(self)->routine;
}

/* Adds to every sum but the instructions' own. */
static void spend(profiler *self, uint32_t tstates)
{
    profile_routine *routine = &self->out->routines.items[innermost(self)->routine];
    self->out->busy += tstates;
    routine->self += tstates;
    routine->in_frame = (routine->frame == self->frame ? routine->in_frame : 0) + tstates;
    routine->frame = self->frame;
    innermost(self)->spent += tstates;
    self->frame_busy += tstates;
}

static void charge(profiler *self, const z80_step *step, role part, moment until)
{
    profile *out = self->out;
    if (!self->timing)
        return;
    const uint64_t length = (uint64_t)(until.frame - step->frame) * self->model->tstates_per_frame +
                            until.tstate - step->tstate;
    const uint32_t busy = (uint32_t)(part == ROLE_HALT ? MIN(length, HALT_TSTATES) : length);
    const uint32_t link = cost_of(self, step, PROFILE_OWN);
    out->costs.items[link - 1].tstates += busy;
    out->halted += length - busy;
    spend(self, busy);
    self->frame_halted |= part == ROLE_HALT;
    self->frame_interrupted |= step->kind == STEP_INT;
}

/* A call is charged to the caller, but an interrupt's acknowledge to the start of its handler. */
static void account(profiler *self, const z80_step *step, const z80_step *next)
{
    const role part = role_of(spot_of(self, step), step);
    const moment until = next ? (moment){next->frame, next->tstate} : self->out->run->end;
    while (self->timing && self->frame < step->frame)
        end_frame(self, true);
    if (step->kind != STEP_INSTRUCTION && next) {
        z80_step acknowledge = *step;
        acknowledge.pc = next->pc;
        follow(self, step, part, next);
        charge(self, &acknowledge, part, until);
    } else {
        charge(self, step, part, until);
        if (next)
            follow(self, step, part, next);
    }
}

/* A short cut through account(), for as long as the steps only take time in this routine and this
   frame. Gives the first that does more, or `last`. */
static const z80_step *account_plainly(profiler *self, const z80_step *first, const z80_step *last)
{
    const bool timing = self->timing;
    const uint32_t routine = innermost(self)->routine;
    const z80_step *step = first;
    for (const spot *at = spot_of(self, step), *next; step < last; step++, at = next) {
        next = spot_of(self, step + 1);
        if (step->kind != STEP_INSTRUCTION || at->bytes != bytes_of(step) ||
            at->role != ROLE_PLAIN || (next->routine && next->routine - 1 != routine))
            break;
        if (!timing)
            continue;
        if (!at->first_cost || step[1].frame != self->frame)
            break;
        profile_cost *cost = &self->out->costs.items[at->first_cost - 1];
        if (cost->routine != routine || cost->callee != PROFILE_OWN)
            break;
        cost->tstates += step[1].tstate - step->tstate;
    }
    if (timing && step > first)
        spend(self, step->tstate - first->tstate);
    return step;
}

static void account_batch(profiler *self, const z80_step *step, const z80_step *last)
{
    for (; (step = SHORT_CUTS ? account_plainly(self, step, last) : step) < last; step++)
        account(self, step, step + 1);
}

static bool run_pass(profiler *self, take *run, moment end, diag *err)
{
    step_source *source = replay_steps(run, nullptr, (moment){}, end, err);
    if (!source)
        return false;
    z80_step last = {};
    const z80_step *steps;
    for (size_t count; source->next(source, &steps, &count, err) && count;) {
        if (self->depth)
            account(self, &last, &steps[0]);
        else
            enter(self, nullptr, routine_at(self, &steps[0]), steps[0].pair[Z80_SP]);
        account_batch(self, steps, steps + count - 1);
        last = steps[count - 1];
    }
    source->close(source);
    if (self->depth && self->timing) {
        account(self, &last, nullptr);
        while (self->frame <= run->end.frame)
            end_frame(self, self->frame < run->end.frame);
    }
    while (self->depth)
        leave(self);
    return true;
}

/* Keeps the routines. */
static void forget_times(profiler *self)
{
    profile *out = self->out;
    for (size_t i = 0; i < out->routines.count; i++)
        out->routines.items[i] = (profile_routine){.entry = out->routines.items[i].entry};
    for (spot *at = self->spots; at < self->spots + SPOTS; at++)
        if (at->first_cost || at->was_interrupted) /* most are never touched, and take no memory */
            at->first_cost = at->was_interrupted = 0;
    LIST_FREE(out->costs);
    *out = (profile){.run = out->run, .frames = out->frames, .routines = out->routines};
    self->frame = self->frame_busy = self->frame_opener = 0;
    self->frame_halted = self->frame_interrupted = false;
}

bool profile_measure(profile *out, take *run, diag *err)
{
    *out = (profile){.run = run, .frames = run->end.frame};
    profiler *self = mem_alloc(sizeof *self);
    self->out = out;
    self->model = run->model;
    /* A look at the opening finds most routines, and so mostly saves the last pass. */
    bool ok = run_pass(self, run, (moment){.frame = run->end.frame / OPENING_SHARE}, err);
    forget_times(self);
    self->timing = SHORT_CUTS;
    ok = ok && run_pass(self, run, run->end, err);
    if (ok && !self->timing) {
        forget_times(self);
        self->timing = self->is_last_pass = true;
        ok = run_pass(self, run, run->end, err);
    }
    free(self);
    return ok;
}

void profile_free(profile *measured)
{
    LIST_FREE(measured->routines);
    LIST_FREE(measured->costs);
}
