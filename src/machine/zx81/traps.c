/* The places in the ROM that mean something to the harness, and the fence around what the built-in
   firmware serves. */
#include "machine/zx81/zx81.h"

/* These agree with firmware/names.asm. */
enum {
    FIRMWARE_SERVED = 0x1D00, /* words: the start and end of each stretch of code, then two 0s */
    FIRMWARE_REFUSE = 0x3DFF, /* it comes here with a `refusal` in A */
};

typedef enum {
    REFUSE_LINE,
    REFUSE_EDITOR,
    REFUSE_KEYWORD,
    REFUSE_PAUSE,
    REFUSE_RESULT,
    REFUSE_ADDRESS, /* these two are the machine's own findings */
    REFUSE_PATTERNS,
} refusal;

enum { REPORT_OK = 0xFF, REPORT_STOP = 8, LAST_LINE = 16383 };

/* The first edition of Sinclair's ROM has these two a little lower. */
enum { FIRST_EDITION_USR_RETURN = 0x151C, FIRST_EDITION_USR_JUMP = 0x1ACC };

void zx81_mark_traps(machine *m)
{
    static const uint16_t places[] = {0,
                                      ZX81_ROM_REPORT,
                                      ZX81_ROM_USR_JUMP,
                                      ZX81_ROM_USR_RETURN,
                                      FIRST_EDITION_USR_JUMP,
                                      FIRST_EDITION_USR_RETURN};
    if (m->built_in_firmware) {
        machine_set_marks(m, 0, ZX81_RAM, MARK_TRAP);
        machine_set_marks(m, ZX81_UPPER_HALF, ZX81_RAM, MARK_TRAP);
        for (uint16_t at = FIRMWARE_SERVED; machine_peek_word(m, at + 2); at += 4) {
            const uint16_t start = machine_peek_word(m, at);
            machine_clear_marks(m, start, (uint32_t)(machine_peek_word(m, at + 2) - start),
                                MARK_TRAP);
        }
    }
    for (size_t i = 0; i < COUNT_OF(places); i++)
        machine_set_marks(m, places[i], 1, MARK_TRAP);
}

static unsigned fault(machine *m, machine_stop reason, unsigned kind, unsigned number)
{
    m->state.event_detail = kind << 16 | number;
    return reason;
}

unsigned zx81_refuse_patterns(machine *m, unsigned ir)
{
    return fault(m, STOP_UNSUPPORTED, REFUSE_PATTERNS, ir >> 8);
}

/* Time passes and PC stays, so running on only ever stops here again. */
static unsigned refuse(machine *m, unsigned kind, unsigned number)
{
    m->state.now.tstate += 4;
    return fault(m, STOP_UNSUPPORTED, kind, number);
}

static unsigned report(machine *m)
{
    const uint8_t code = machine_peek(m, ZX81_ERR_NR);
    m->state.zx81.usr_sp = 0;
    if (code == REPORT_OK || code == REPORT_STOP)
        return 0;
    return fault(m, STOP_BASIC_ERROR, code, machine_peek_word(m, ZX81_PPC));
}

/* BASIC passes both places for other reasons too; only USR has the one's address on the stack at
   the other. */
static unsigned follow_usr(machine *m)
{
    uint16_t *usr_sp = &m->state.zx81.usr_sp;
    const uint16_t sp = m->state.cpu.pair[Z80_SP];
    const uint16_t pc = machine_pc(m);
    if (pc == ZX81_ROM_USR_JUMP || pc == FIRST_EDITION_USR_JUMP) {
        const uint16_t back =
            pc == ZX81_ROM_USR_JUMP ? ZX81_ROM_USR_RETURN : FIRST_EDITION_USR_RETURN;
        if (m->state.cpu.pair[Z80_HL] == back && machine_peek_word(m, (uint16_t)(sp + 2)) == back)
            *usr_sp = (uint16_t)(sp + 4);
        return 0;
    }
    if (*usr_sp && sp == *usr_sp) {
        *usr_sp = 0;
        return STOP_RETURNED;
    }
    return m->built_in_firmware ? refuse(m, REFUSE_ADDRESS, ZX81_ROM_USR_RETURN) : 0;
}

unsigned zx81_trap(machine *m)
{
    const uint16_t pc = machine_pc(m);
    switch (pc) {
    case 0: return STOP_RESET;
    case ZX81_ROM_REPORT: return report(m);
    case ZX81_ROM_USR_JUMP:
    case ZX81_ROM_USR_RETURN: return follow_usr(m);
    case FIRMWARE_REFUSE:
        return refuse(m, MIN(m->state.cpu.pair[Z80_AF] >> 8, REFUSE_RESULT),
                      machine_peek_word(m, ZX81_PPC));
    default: return m->built_in_firmware ? refuse(m, REFUSE_ADDRESS, pc) : follow_usr(m);
    }
}

static void describe_error(unsigned code, unsigned line, buffer *out)
{
    static const char *const meanings[] = {
        "NEXT without FOR",
        "variable not found",
        "subscript out of range",
        "out of memory",
        "the screen is full",
        "arithmetic overflow",
        "RETURN without GOSUB",
        "INPUT as a command",
        "STOP",
        "invalid argument",
        "integer out of range",
        "invalid text for VAL",
        "BREAK was pressed",
        "unused",
        "empty file name",
    };
    line = line <= LAST_LINE ? line : 0;
    if (code < COUNT_OF(meanings))
        buffer_printf(out, "BASIC error %X/%u: %s", code + 1, line, meanings[code]);
    else
        buffer_printf(out, "BASIC error with code %u in line %u", code + 1, line);
}

static void describe_refusal(refusal kind, unsigned number, buffer *out)
{
    buffer_puts(out, "the built-in ZX81 firmware ");
    switch (kind) {
    case REFUSE_LINE: buffer_printf(out, "cannot run the BASIC in line %u", number); break;
    case REFUSE_EDITOR:
        buffer_printf(out, "has no editor for the key pressed after line %u ended", number);
        break;
    case REFUSE_KEYWORD: buffer_puts(out, "cannot print keywords from $0B6B"); break;
    case REFUSE_PAUSE:
        buffer_puts(out, "has no PAUSE to end, and FRAMES ($4034) ran out with bit 15 clear");
        break;
    case REFUSE_RESULT:
        buffer_printf(out, "cannot use the result of USR in line %u", number);
        break;
    case REFUSE_ADDRESS: buffer_printf(out, "has no routine at $%04X", number); break;
    case REFUSE_PATTERNS:
        buffer_printf(out, "has no pixel patterns at $%02X00, where I points", number);
        break;
    }
    buffer_puts(out, "; this program needs a full ROM: give its path, or \"sinclair\", as "
                     "\"rom\" in the scenario or with --rom");
}

void zx81_describe_fault(const machine *m, machine_stop reason, buffer *out)
{
    const uint32_t detail = m->state.event_detail;
    if (reason == STOP_BASIC_ERROR)
        describe_error(detail >> 16, detail & 0xFFFF, out);
    else
        describe_refusal((refusal)(detail >> 16), detail & 0xFFFF, out);
}
