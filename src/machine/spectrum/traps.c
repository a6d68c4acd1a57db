/* The places in the ROM that mean something to the harness. Sinclair's ROM and OpenSE agree on
   them all; in another ROM each is trusted only if the code there looks the same. */
#include <string.h>

#include "machine/spectrum/spectrum.h"

enum {
    ROM_START = 0x0000,
    ROM_ERROR = 0x0058,      /* ERR_NR is set, and the stack is about to be unwound */
    ROM_LOAD_START = 0x056C, /* LD-BYTES has its arguments, and starts to listen */
    ROM_LOAD_CHECK = 0x05DF, /* it returns carry if H, the checksum, is 0 */
    ROM_USR_RETURN = 0x2D2B,
    EDITOR_ERROR_HANDLER = 0x5B1D, /* the 128K editor's, in RAM */
};

static bool rom_has(const machine *m, uint16_t address, size_t length)
{
    return memcmp(m->state.memory + address, spectrum_firmware + address, length) == 0;
}

void spectrum_mark_traps(machine *m)
{
    machine_set_marks(m, ROM_START, 1, MARK_TRAP);
    if (rom_has(m, ROM_ERROR, 4))
        machine_set_marks(m, ROM_ERROR, 1, MARK_TRAP);
    if (rom_has(m, ROM_LOAD_START, 3) && rom_has(m, ROM_LOAD_CHECK, 4)) {
        machine_set_marks(m, ROM_LOAD_START, 1, MARK_TRAP);
        machine_set_marks(m, ROM_LOAD_CHECK, 1, MARK_TRAP);
    }
    if (rom_has(m, ROM_USR_RETURN, 4))
        machine_set_marks(m, ROM_USR_RETURN, 1, MARK_TRAP);
}

/* Does what LD-BYTES would: A' is the flag byte wanted, carry' is set to load and clear to verify,
   IX is where and DE how much. Gives the checksum, which is not 0 on any failure. */
static uint8_t transfer_block(machine *m, const buffer *block)
{
    uint16_t *pair = m->state.cpu.pair;
    const bool loading = pair[Z80_AF_ALT] & Z80_FLAG_C;
    const bool has_flag = !(pair[Z80_AF_ALT] & Z80_FLAG_Z);
    uint8_t checksum = has_flag ? block->data[0] : 0;
    if (has_flag && checksum != pair[Z80_AF_ALT] >> 8)
        return 0xFF;
    for (size_t at = has_flag; at < block->size; at++) {
        const uint8_t byte = block->data[at];
        checksum ^= byte;
        pair[Z80_HL] = byte;
        if (pair[Z80_DE] == 0)
            return checksum;
        if (loading)
            machine_poke(m, place_at(pair[Z80_IX]), byte);
        else if (machine_peek(m, pair[Z80_IX]) != byte)
            break;
        pair[Z80_IX]++;
        pair[Z80_DE]--;
    }
    return 0xFF;
}

static unsigned load_at_once(machine *m)
{
    const buffer *block = deck_take_block(m);
    if (!block)
        return 0;
    uint16_t *pair = m->state.cpu.pair;
    const uint8_t checksum = transfer_block(m, block);
    pair[Z80_HL] = (uint16_t)(checksum << 8 | (pair[Z80_HL] & 0xFF));
    pair[Z80_BC] = 0xB001;     /* as the real loop leaves its timer and the border colour */
    pair[Z80_AF_ALT] = 0x0145; /* and its note that the flag byte is past */
    pair[Z80_PC] = ROM_LOAD_CHECK;
    m->state.now.tstate += 4;
    return STOP_BLOCK;
}

/* An error counts if a program is running, and not just being checked or typed, and if it has not
   put in a handler of its own. */
static unsigned basic_error(machine *m)
{
    enum { REPORT_OK = 0xFF, REPORT_STOP = 8, RUNNING = 0x80 };
    const uint8_t report = machine_peek(m, SYSVAR_ERR_NR);
    const uint16_t handler = machine_peek_word(m, machine_peek_word(m, SYSVAR_ERR_SP));
    if (report == REPORT_OK || report == REPORT_STOP ||
        !(machine_peek(m, SYSVAR_FLAGS) & RUNNING) ||
        (handler >= SPECTRUM_BANK_SIZE && !(m->model->paged && handler == EDITOR_ERROR_HANDLER)))
        return 0;
    m->state.event_detail = (uint32_t)machine_peek_word(m, SYSVAR_PPC) << 16 |
                            (uint32_t)machine_peek(m, SYSVAR_SUBPPC) << 8 | report;
    return STOP_BASIC_ERROR;
}

unsigned spectrum_trap(machine *m)
{
    const uint16_t pc = machine_pc(m);
    if (pc == ROM_START)
        return STOP_RESET;
    if (m->model->paged && !m->built_in_firmware && !(m->state.spectrum.paging & PAGING_ROM))
        return 0;
    if (pc == ROM_LOAD_START)
        return load_at_once(m);
    if (pc == ROM_LOAD_CHECK)
        return deck_end_block(m) ? STOP_BLOCK : 0;
    if (pc == ROM_ERROR)
        return basic_error(m);
    /* BASIC calls this routine too, but only USR gets there by RET. */
    const uint16_t popped = machine_peek_word(m, (uint16_t)(m->state.cpu.pair[Z80_SP] - 2));
    return popped == ROM_USR_RETURN ? STOP_RETURNED : 0;
}

void spectrum_describe_fault(const machine *m, machine_stop fault, buffer *out)
{
    static const char *const reports[] = {
        "1 NEXT without FOR",      "2 Variable not found",   "3 Subscript wrong",
        "4 Out of memory",         "5 Out of screen",        "6 Number too big",
        "7 RETURN without GO SUB", "8 End of file",          "9 STOP statement",
        "A Invalid argument",      "B Integer out of range", "C Nonsense in BASIC",
        "D BREAK - CONT repeats",  "E Out of DATA",          "F Invalid file name",
        "G No room for line",      "H STOP in INPUT",        "I FOR without NEXT",
        "J Invalid I/O device",    "K Invalid colour",       "L BREAK into program",
        "M RAMTOP no good",        "N Statement lost",       "O Invalid stream",
        "P FN without DEF",        "Q Parameter error",      "R Tape loading error",
    };
    enum { LAST_LINE = 16383 };
    const uint32_t detail = m->state.event_detail;
    if (fault == STOP_DESYNC) {
        playback_describe_loss(m, out);
        return;
    }
    if ((detail & 0xFF) < COUNT_OF(reports))
        buffer_printf(out, "BASIC error %s", reports[detail & 0xFF]);
    else
        buffer_printf(out, "BASIC error with code %u", detail & 0xFF);
    buffer_printf(out, ", %u:%u", detail >> 16 <= LAST_LINE ? detail >> 16 : 0, detail >> 8 & 0xFF);
}
