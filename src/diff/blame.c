/* Follows each difference through registers and memory. A result that differs takes the cause of
   the weightiest input that differs; if there is none, a new cause has arisen. */
#include "diff/weigh.h"
#include "machine/spectrum/spectrum.h"
#include "machine/zx81/system.h"

enum {
    /* A ZX81's variables from D_FILE on point past the program, and so move as it grows. The first
       two point into the display file. */
    POINTER_BYTES = 18,
    SCREEN_POINTER_BYTES = 4,
    DISPLAY_FILE_SIZE = 793,
};

/* Two partners at the heads of a strand. */
typedef struct {
    alignment *self;
    strand *path;
    const z80_step *was, *now;
    site *was_site, *now_site;
    cause_id by_code; /* if the instruction itself differs */
} pairing;

static cause_id arise(const pairing *pair, cause_kind kind)
{
    const cause_id id = causes_note(pair->self, pair->path, kind, pair->now_site, nullptr);
    note_action(pair->self, id);
    return id;
}

/* By how much the register that a byte was loaded into differs. */
static uint8_t loaded_shift(const pairing *pair)
{
    const uint32_t results =
        pair->now_site->effects.writes & ~(HALF_BIT(HALF_F) | HALF_BIT(HALF_CARRY));
    if (!results)
        return 0;
    const unsigned half = (unsigned)__builtin_ctz(results);
    const unsigned bits = half % 2 * 8;
    return (uint8_t)((pair->now->pair[half / 2] >> bits) - (pair->was->pair[half / 2] >> bits));
}

/* A table may hold both addresses that have moved and values that have changed. Bytes that share a
   cause are acquitted together, so they must be alike. */
static bool needs_own_cause(const pairing *pair, const cause *known)
{
    return pair->now_site->effects.load.size == 1 && pair->self->causes.count < MOST_CAUSES / 2 &&
           (pair->now->write_count || known->shift != loaded_shift(pair));
}

static cause_id arise_at(const pairing *pair, cause_kind kind, uint16_t was, uint16_t now)
{
    const cause *known = walk_cause(pair->self, pair->now_site->causes[kind]);
    cause_id family = NO_CAUSE;
    if (known && kind == CAUSE_DATA) { /* one routine may read several pieces of data */
        if (relocation_label(pair->self->map, NOW, place_at(known->address[NOW])) ==
            relocation_label(pair->self->map, NOW, place_at(now)))
            family = known->family;
        if (!family || needs_own_cause(pair, known))
            pair->now_site->causes[kind] = NO_CAUSE;
    }
    const cause_id id = arise(pair, kind);
    cause *made = walk_cause(pair->self, id);
    if (made->count == 1) {
        made->has_address = true;
        made->address[WAS] = was;
        made->address[NOW] = now;
        made->family = family ? family : id;
        made->shift = loaded_shift(pair);
        made->excusable = kind != CAUSE_ADDRESS && pair->now_site->effects.load.size == 1;
    }
    return id;
}

static void excuse(alignment *self, cause_id id)
{
    cause *one = walk_cause(self, id);
    if (!one || !one->excusable)
        return;
    one->excused = true;
    if (self->last_change == id)
        self->last_change = one->preceding;
}

/* Bytes that differ are acquitted once they are used, together, as an address that has moved. */
static void excuse_addresses(const pairing *pair)
{
    const z80_effects *effects = &pair->now_site->effects;
    const bool only_moves = effects->action == ACTION_SWAP || effects->store.base == Z80_SP;
    const uint32_t used = pair->now_site->addressing | (only_moves ? 0 : effects->reads);
    for (uint32_t left = used & pair->path->differing & ~HALF_BIT(HALF_CARRY); left;
         left &= left - 1) {
        const unsigned half = (unsigned)__builtin_ctz(left);
        const unsigned which = half / 2;
        if (pair->path->blamed[half] >= FIRST_CAUSE && which != Z80_AF &&
            (used & PAIR_BITS(which)) == PAIR_BITS(which) &&
            relocation_moved(pair->self->map, pair->was[-1].pair[which], pair->now[-1].pair[which]))
            excuse(pair->self, pair->path->blamed[half]);
    }
}

/* NO_CAUSE if the two addresses are of the same thing. */
static cause_id of_address(const pairing *pair, z80_access access, uint16_t was, uint16_t now)
{
    const relocation *map = pair->self->map;
    const cause_id given = weightier(
        pair->self, pair->by_code,
        access.base == NO_BASE ? NO_CAUSE
                               : of_registers(pair->self, pair->path, PAIR_BITS(access.base)));
    if (was == now ? !relocation_left(map, was, pair->was->bank) : relocation_moved(map, was, now))
        return NO_CAUSE;
    if (matters(pair->self, given))
        return given;
    return access.base == Z80_SP ? NO_CAUSE : arise_at(pair, CAUSE_ADDRESS, was, now);
}

static bool is_zx81_pointer(const alignment *self, uint16_t address, unsigned bytes)
{
    return self->is_zx81 && (uint16_t)(address - ZX81_D_FILE) < bytes && !self->written[address];
}

static bool loaded_moved_address(const pairing *pair, uint16_t from)
{
    const uint32_t written = pair->now_site->effects.writes;
    if (pair->now_site->effects.load.size != 2 || !written)
        return false;
    const unsigned which = (unsigned)__builtin_ctz(written) / 2;
    const uint16_t was = pair->was->pair[which];
    const uint16_t now = pair->now->pair[which];
    if (is_zx81_pointer(pair->self, from, SCREEN_POINTER_BYTES))
        relocation_learn(pair->self->map, (uint16_t)(was - DISPLAY_FILE_SIZE),
                         (uint16_t)(now - DISPLAY_FILE_SIZE), 0, 2 * DISPLAY_FILE_SIZE);
    return relocation_moved(pair->self->map, was, now);
}

/* `explained` is set if something else already accounts for the result's differing. */
static cause_id of_load(const pairing *pair, unsigned byte, bool explained)
{
    alignment *self = pair->self;
    const z80_access load = pair->now_site->effects.load;
    const uint16_t was =
        (uint16_t)(z80_access_address(pair->was_site->effects.load, pair->was[-1].pair) + byte);
    const uint16_t now = (uint16_t)(z80_access_address(load, pair->now[-1].pair) + byte);
    const uint32_t cell = cell_of(now, pair->now->bank);
    const cause_id by_address = of_address(pair, load, was, now);
    if (by_address || self->memory[cell] || explained)
        return by_address ? by_address : self->memory[cell];
    if (loaded_moved_address(pair, now) || is_zx81_pointer(self, now, POINTER_BYTES))
        return HARMLESS;
    const cause_id by_pointer = of_registers(self, pair->path, pair->now_site->addressing);
    if (matters(self, by_pointer)) /* then the addresses only happen to correspond */
        return by_pointer;
    /* What is popped may have been pushed before the traces begin. */
    if (load.base == Z80_SP && (!self->from_start || self->written[cell]))
        return arise_at(pair, CAUSE_UNSEEN, was, now);
    if (self->handler_wrote[cell])
        return arise_at(pair, CAUSE_TIMING, was, now);
    const cause_id id = arise_at(pair, self->written[cell] ? CAUSE_UNSEEN : CAUSE_DATA, was, now);
    if (load.size == 1 && !self->written[cell])
        self->memory[cell] = id; /* whoever reads it next meets the same cause */
    return id;
}

/* Why one byte of the result differs: 0 for the low byte, 1 for the high. */
static cause_id of_result(const pairing *pair, unsigned byte, bool stored)
{
    const z80_effects *effects = &pair->now_site->effects;
    const bool copies = effects->action == ACTION_COPY;
    uint32_t reads = effects->reads;
    if (copies && reads & reads >> 1) /* a pair */
        reads &= byte ? 0xAAAAAAU : 0x555555U | HALF_BIT(HALF_CARRY);
    const bool loads = effects->load.size && !(copies && stored);
    if (copies && loads)
        reads = 0;
    cause_id found = weightier(pair->self, of_registers(pair->self, pair->path, reads),
                               loads && pair->by_code == HARMLESS ? NO_CAUSE : pair->by_code);
    if (loads)
        found = weightier(pair->self, found, of_load(pair, copies ? byte : 0, found != NO_CAUSE));
    if (found)
        return found;
    if (pair->now->port_access == STEP_PORT_IN || reads & HALF_BIT(HALF_R))
        return arise(pair, CAUSE_TIMING);
    return HARMLESS; /* a return address, or flags that nothing tests */
}

/* "cp table&255" with a pointer's low byte in A: both have moved, by as much. */
static bool compares_moved_halves(const pairing *pair, const z80_operand *was,
                                  const z80_operand *now)
{
    const int moved = (pair->now->pair[Z80_AF] >> 8) - (pair->was->pair[Z80_AF] >> 8);
    return pair->now_site->decoded.mnemonic == OP_cp &&
           (uint8_t)moved == (uint8_t)(now->value - was->value) &&
           weight(pair->self, pair->path->blamed[HALF_A]) &&
           (!matters(pair->self, pair->path->blamed[HALF_A]) ||
            walk_cause(pair->self, pair->path->blamed[HALF_A])->excusable);
}

/* With no labels, it can take a while to learn how far things have moved. */
static void judge_again(const pairing *pair)
{
    const likeness how = site_compare(pair->self->map, pair->was_site, pair->now_site);
    cause *suspect = walk_cause(pair->self, pair->now_site->causes[CAUSE_CODE]);
    if (how != LIKENESS_MOVED || (suspect && suspect->parted))
        return;
    site_pair(pair->was_site, pair->now_site, how);
    if (suspect)
        suspect->excused = true;
}

static cause_id of_instruction(const pairing *pair)
{
    if (pair->now_site->likeness == LIKENESS_CHANGED && !pair->now_site->label)
        judge_again(pair);
    if (pair->now_site->likeness != LIKENESS_CHANGED)
        return pair->now_site->likeness == LIKENESS_MOVED ? HARMLESS : NO_CAUSE;
    for (unsigned i = 0; i < pair->now->length; i++) { /* it may have modified itself */
        const uint32_t cell = cell_of((uint16_t)(pair->now->pc + i), pair->now->bank);
        if (pair->self->memory[cell] && pair->was->bytes[i] != pair->now->bytes[i])
            return pair->self->memory[cell];
    }
    const cause_id id = causes_note(pair->self, pair->path, CAUSE_CODE, pair->now_site, nullptr);
    cause *made = walk_cause(pair->self, id);
    for (size_t i = 0; made->count == 1 && i < 2; i++) {
        const z80_operand *was = &pair->was_site->decoded.operand[i];
        const z80_operand *now = &pair->now_site->decoded.operand[i];
        if (was->kind != OPERAND_BYTE ||
            !relocation_moved_half(pair->self->map, (uint8_t)was->value, (uint8_t)now->value))
            continue;
        made->excusable = true;
        if (compares_moved_halves(pair, was, now)) {
            made->excused = true;
            excuse(pair->self, pair->path->blamed[HALF_A]);
        }
    }
    return id;
}

/* A pointer that is copied a byte at a time, as by LDIR or LDDR. */
static void excuse_copied_address(const pairing *pair)
{
    const z80_step *was = pair->was;
    const z80_step *now = pair->now;
    const int direction = now->write_address[0] - now[-1].write_address[0];
    const int low = direction > 0 ? -1 : 0;
    const int high = -1 - low;
    if (now[-1].write_count != 1 || abs(direction) != 1 ||
        !relocation_moved(pair->self->map,
                          (uint16_t)(was[low].write_value[0] | was[high].write_value[0] << 8),
                          (uint16_t)(now[low].write_value[0] | now[high].write_value[0] << 8)))
        return;
    for (int i = -1; i <= 0; i++)
        if (was[i].write_value[0] != now[i].write_value[0])
            excuse(pair->self, pair->self->memory[cell_of(now[i].write_address[0], now->bank)]);
}

/* PUSH is the fastest way to draw, so a stack on the screen is no scratch space. */
static bool is_on_screen(const alignment *self, uint16_t address)
{
    return !self->is_zx81 && (uint16_t)(address - SPECTRUM_BANK_SIZE) < SPECTRUM_SCREEN_SIZE;
}

static void blame_writes(const pairing *pair)
{
    const z80_step *was = pair->was;
    const z80_step *now = pair->now;
    const z80_access store = pair->now_site->effects.store;
    if (was->write_count != now->write_count) /* a call that only one run makes */
        return;
    for (unsigned i = 0; i < now->write_count; i++) {
        const cause_id by_address =
            of_address(pair, store, was->write_address[i], now->write_address[i]);
        const bool high = now->write_count == 2 && now->write_address[i] > now->write_address[!i];
        cause_id id = by_address;
        if (by_address)
            blame_cell(pair->self, WAS, was, i, id);
        else if (was->write_value[i] != now->write_value[i])
            id = of_result(pair, high, true);
        blame_cell(pair->self, NOW, now, i, id);
        if (pair->path->id == STRAND_HANDLERS && matters(pair->self, id))
            pair->self->by_handler[cell_of(
                relocation_apply(pair->self->map, was->write_address[i], was->bank), was->bank)] =
                id;
        if (store.base != Z80_SP || is_on_screen(pair->self, now->write_address[i]))
            causes_note_effect(pair->self, id, EFFECT_WRITE, was, now);
    }
    if (now->write_count == 1)
        excuse_copied_address(pair);
}

static void swap_blame(strand *path, uint32_t halves)
{
    const unsigned distance = halves >> 2 * Z80_AF_ALT ? 2 * Z80_AF_ALT : HALF_L - HALF_E;
    if (halves & HALF_BIT(HALF_CARRY) && path->differing & HALF_BIT(HALF_CARRY))
        path->blamed[HALF_F] = path->blamed[HALF_CARRY];
    for (uint32_t lower = halves & halves >> distance & 0xFF; lower; lower &= lower - 1) {
        cause_id *first = &path->blamed[__builtin_ctz(lower)];
        const cause_id kept = *first;
        *first = first[distance];
        first[distance] = kept;
    }
    if (halves & HALF_BIT(HALF_CARRY))
        path->blamed[HALF_CARRY] = path->blamed[HALF_F];
}

static void blame_results(const pairing *pair, uint32_t differing)
{
    const z80_effects *effects = &pair->now_site->effects;
    strand *path = pair->path;
    const uint32_t results = differing & effects->writes;
    if (effects->action == ACTION_SWAP) {
        swap_blame(path, effects->writes);
    } else if (effects->action == ACTION_COPY && effects->writes & effects->writes >> 1) {
        const uint32_t high = results & 0xAAAAAAU;
        const cause_id by_low = results & ~high ? of_result(pair, 0, false) : NO_CAUSE;
        if (high)
            blame_registers(path, high, of_result(pair, 1, false));
        blame_registers(path, results & ~high, by_low);
    } else if (results) {
        blame_registers(path, results, of_result(pair, 0, false));
    }

    /* What is left was counted on the side, or changed by an interrupt handler. */
    const uint32_t fresh = differing & ~path->differing & ~effects->writes;
    for (uint32_t left = fresh; left; left &= left - 1) {
        const unsigned half = (unsigned)__builtin_ctz(left);
        const uint32_t inputs = half == HALF_F ? PAIR_BITS(Z80_BC) : PAIR_BITS(half / 2);
        const cause_id id = effects->steps & HALF_BIT(half)
                                ? of_registers(pair->self, path, inputs | effects->reads)
                                : NO_CAUSE;
        path->blamed[half] = id ? id : arise(pair, CAUSE_UNSEEN);
    }
}

void blame_pair(alignment *self, strand *path, site *was_site, site *now_site, uint32_t differing)
{
    pairing pair = {self,     path,    path->queue[WAS]->head, path->queue[NOW]->head, was_site,
                    now_site, NO_CAUSE};
    if (pair.now->kind) { /* a handler takes the registers as it finds them */
        blame_registers(path, differing, HARMLESS);
        return;
    }
    pair.by_code = of_instruction(&pair);
    if (pair.by_code >= FIRST_CAUSE &&
        (differing & now_site->effects.writes || pair.now->write_count || pair.now->port_access)) {
        if (walk_cause(self, pair.by_code)->inert && pair.by_code == now_site->causes[CAUSE_CODE])
            causes_stage(self, path, pair.by_code, nullptr);
        note_action(self, pair.by_code);
    }
    excuse_addresses(&pair);
    if (pair.now->write_count)
        blame_writes(&pair);
    if (pair.now->port_access == STEP_PORT_OUT &&
        (pair.was->port_value != pair.now->port_value ||
         (uint8_t)pair.was->port != (uint8_t)pair.now->port))
        causes_note_effect(self, of_result(&pair, 0, true), EFFECT_OUTPUT, pair.was, pair.now);
    blame_results(&pair, differing);
}

void blame_start(alignment *self, strand *path)
{
    const z80_step *was = path->queue[WAS]->head;
    const z80_step *now = path->queue[NOW]->head;
    site *here = walk_site(self, NOW, now);
    const uint32_t results = here->effects.writes;
    for (int side = WAS; side < SIDES; side++) { /* the nearest to the registers before it */
        z80_step *head = path->queue[side]->head;
        if (head[-1].length)
            continue;
        memcpy(head[-1].pair, head->pair, sizeof head->pair);
        head[-1].mode = head->mode;
    }
    path->differing = walk_differing(was, now) & ~(results & ~here->effects.reads);
    for (uint32_t left = path->differing; left; left &= left - 1) {
        const unsigned half = (unsigned)__builtin_ctz(left);
        const unsigned which = half / 2 % STEP_PAIRS;
        path->blamed[half] = HARMLESS;
        if (now->kind || (which && relocation_moved(self->map, was->pair[which], now->pair[which])))
            continue;
        path->blamed[half] = causes_note(self, path, CAUSE_UNSEEN, here, nullptr);
        walk_cause(self, path->blamed[half])->excusable = true;
        here->causes[CAUSE_UNSEEN] = NO_CAUSE;
    }
}
