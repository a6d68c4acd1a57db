#include "z80/disasm.h"

#define MNEMONIC_NAME(name) #name,
static const char *const mnemonics[] = {Z80_MNEMONICS(MNEMONIC_NAME)};

static const char *const halves[] = {"f",   "a",   "c",   "b",   "e", "d", "l", "h",
                                     "ixl", "ixh", "iyl", "iyh", "",  "",  "r", "i"};
static const char *const conditions[] = {"nz", "z", "nc", "c", "po", "pe", "p", "m"};

const char *z80_pair_name(z80_pair pair)
{
    static const char *const names[] = {"af", "bc", "de",  "hl",  "ix",  "iy",
                                        "sp", "ir", "af'", "bc'", "de'", "hl'"};
    return names[pair];
}

static void put_word(buffer *out, const z80_operand *operand, const z80_namer *namer)
{
    if (!namer || !namer->name(namer->context, operand->value, operand->kind != OPERAND_WORD, out))
        buffer_printf(out, "$%04X", operand->value);
}

static void put_operand(buffer *out, const z80_operand *operand, const z80_namer *namer)
{
    switch ((z80_operand_kind)operand->kind) {
    case OPERAND_NONE: break;
    case OPERAND_HALF: buffer_puts(out, halves[operand->which]); break;
    case OPERAND_PAIR: buffer_puts(out, z80_pair_name(operand->which)); break;
    case OPERAND_BYTE: buffer_printf(out, "$%02X", operand->value); break;
    case OPERAND_WORD:
    case OPERAND_TARGET: put_word(out, operand, namer); break;
    case OPERAND_DIGIT: buffer_printf(out, "%u", operand->value); break;
    case OPERAND_CONDITION: buffer_puts(out, conditions[operand->which]); break;
    case OPERAND_PORT: buffer_printf(out, "($%02X)", operand->value); break;
    case OPERAND_PORT_C: buffer_puts(out, "(c)"); break;
    case OPERAND_AT_PAIR: buffer_printf(out, "(%s)", z80_pair_name(operand->which)); break;
    case OPERAND_AT_INDEX:
        buffer_printf(out, "(%s%+d)", z80_pair_name(operand->which), (int16_t)operand->value);
        break;
    case OPERAND_AT_WORD:
        buffer_puts(out, "(");
        put_word(out, operand, namer);
        buffer_puts(out, ")");
        break;
    }
}

unsigned z80_disassemble(buffer *out, const uint8_t *bytes, size_t size, uint16_t pc,
                         const z80_namer *namer)
{
    const z80_instruction decoded = z80_decode(bytes, size, pc);
    buffer_puts(out, mnemonics[decoded.mnemonic]);
    for (size_t i = 0; i < COUNT_OF(decoded.operand) && decoded.operand[i].kind; i++) {
        buffer_puts(out, i ? "," : " ");
        put_operand(out, &decoded.operand[i], namer);
    }
    return decoded.length;
}
