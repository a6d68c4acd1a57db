/* An opcode is three bit fields, xxyyyzzz; yyy is also read as ppq. */
#include "z80/decode.h"

#include <string.h>

#include "base/compiler.h"

enum { FIELD_AT_HL = 6, FIELD_A = 7 };

typedef struct {
    uint8_t bytes[Z80_LONGEST];
    uint16_t pc;
    z80_pair index; /* what stands for HL */
    z80_instruction out;
} decoder;

static const z80_operand none = {};

static uint8_t fetch(decoder *d)
{
    return d->bytes[d->out.length++];
}

static z80_operand named(z80_operand_kind kind, unsigned which)
{
    return (z80_operand){.kind = (uint8_t)kind, .which = (uint8_t)which};
}

static z80_operand implied(z80_operand_kind kind, unsigned value)
{
    return (z80_operand){.kind = (uint8_t)kind, .value = (uint16_t)value};
}

static z80_operand fetched(decoder *d, z80_operand_kind kind, uint8_t size)
{
    z80_operand operand = {.kind = (uint8_t)kind, .at = d->out.length, .size = size};
    for (unsigned i = 0; i < size; i++)
        operand.value |= (uint16_t)(fetch(d) << 8 * i);
    return operand;
}

static z80_operand relative(decoder *d)
{
    z80_operand operand = fetched(d, OPERAND_TARGET, 1);
    operand.value = (uint16_t)(d->pc + d->out.length + (int8_t)operand.value);
    return operand;
}

static z80_operand plain_half(unsigned field)
{
    return named(OPERAND_HALF, field == FIELD_A ? HALF_A : (field + 2) ^ 1);
}

/* b, c, d, e, h, l, (hl) or a, as the prefix changes them. */
static z80_operand half(decoder *d, unsigned field)
{
    if (field == FIELD_AT_HL && d->index == Z80_HL)
        return named(OPERAND_AT_PAIR, Z80_HL);
    if (field == FIELD_AT_HL) {
        z80_operand operand = fetched(d, OPERAND_AT_INDEX, 1);
        operand.which = (uint8_t)d->index;
        operand.value = (uint16_t)(int8_t)operand.value;
        return operand;
    }
    if (field == 4 || field == 5)
        return named(OPERAND_HALF, 2 * d->index + (field == 4));
    return plain_half(field);
}

static z80_operand pair(const decoder *d, unsigned field, z80_pair fourth)
{
    const z80_pair pairs[] = {Z80_BC, Z80_DE, d->index, fourth};
    return named(OPERAND_PAIR, pairs[field]);
}

static void emit(decoder *d, unsigned mnemonic, z80_operand first, z80_operand second)
{
    d->out.mnemonic = (uint8_t)mnemonic;
    d->out.operand[0] = first;
    d->out.operand[1] = second;
}

static void emit_transfer(decoder *d, bool loading, z80_operand reg, z80_operand other)
{
    emit(d, OP_ld, loading ? reg : other, loading ? other : reg);
}

static void emit_arithmetic(decoder *d, unsigned y, z80_operand source)
{
    const unsigned mnemonic = OP_add + y;
    if (mnemonic == OP_add || mnemonic == OP_adc || mnemonic == OP_sbc)
        emit(d, mnemonic, plain_half(FIELD_A), source);
    else
        emit(d, mnemonic, source, none);
}

static void decode_relative_jumps(decoder *d, unsigned y)
{
    switch (y) {
    case 0: emit(d, OP_nop, none, none); break;
    case 1: emit(d, OP_ex, named(OPERAND_PAIR, Z80_AF), named(OPERAND_PAIR, Z80_AF_ALT)); break;
    case 2: emit(d, OP_djnz, relative(d), none); break;
    case 3: emit(d, OP_jr, relative(d), none); break;
    default: emit(d, OP_jr, named(OPERAND_CONDITION, y - 4), relative(d));
    }
}

static void decode_first_quarter(decoder *d, unsigned y, unsigned z)
{
    const unsigned p = y >> 1;
    const bool q = y & 1;
    switch (z) {
    case 0: decode_relative_jumps(d, y); break;
    case 1:
        if (q)
            emit(d, OP_add, named(OPERAND_PAIR, d->index), pair(d, p, Z80_SP));
        else
            emit(d, OP_ld, pair(d, p, Z80_SP), fetched(d, OPERAND_WORD, 2));
        break;
    case 2:
        emit_transfer(d, q, p == 2 ? named(OPERAND_PAIR, d->index) : plain_half(FIELD_A),
                      p < 2 ? named(OPERAND_AT_PAIR, Z80_BC + p) : fetched(d, OPERAND_AT_WORD, 2));
        break;
    case 3: emit(d, q ? OP_dec : OP_inc, pair(d, p, Z80_SP), none); break;
    case 4: emit(d, OP_inc, half(d, y), none); break;
    case 5: emit(d, OP_dec, half(d, y), none); break;
    case 6: {
        const z80_operand target = half(d, y); /* a displacement comes before the value */
        emit(d, OP_ld, target, fetched(d, OPERAND_BYTE, 1));
        break;
    }
    default: emit(d, OP_rlca + y, none, none);
    }
}

/* Beside (ix+d), h and l keep their own meaning. */
static void decode_load(decoder *d, unsigned y, unsigned z)
{
    if (y == FIELD_AT_HL && z == FIELD_AT_HL)
        emit(d, OP_halt, none, none);
    else
        emit(d, OP_ld, z == FIELD_AT_HL ? plain_half(y) : half(d, y),
             y == FIELD_AT_HL ? plain_half(z) : half(d, z));
}

/* After DD CB the operand is always (ix+d), and the result is also copied to a register. */
static void decode_bits(decoder *d)
{
    const bool indexed = d->index != Z80_HL;
    z80_operand subject = indexed ? half(d, FIELD_AT_HL) : none;
    const unsigned opcode = fetch(d);
    const unsigned x = opcode >> 6;
    const unsigned y = opcode >> 3 & 7;
    const unsigned z = opcode & 7;
    const z80_operand copy = indexed && z != FIELD_AT_HL && x != 1 ? plain_half(z) : none;
    if (!indexed)
        subject = half(d, z);
    if (x == 0) {
        emit(d, OP_rlc + y, subject, copy);
    } else {
        emit(d, OP_bit + x - 1, implied(OPERAND_DIGIT, y), subject);
        d->out.operand[2] = copy;
    }
}

static void emit_idle_extended(decoder *d)
{
    emit(d, OP_defb, implied(OPERAND_BYTE, d->bytes[0]), implied(OPERAND_BYTE, d->bytes[1]));
}

static void decode_extended_second_quarter(decoder *d, unsigned y, unsigned z)
{
    static const uint8_t modes[] = {0, 0, 1, 2};
    const z80_operand port = named(OPERAND_PORT_C, 0);
    const z80_operand wide = pair(d, y >> 1, Z80_SP);
    const bool q = y & 1;
    switch (z) {
    case 0:
        emit(d, OP_in, y == FIELD_AT_HL ? named(OPERAND_HALF, HALF_F) : plain_half(y), port);
        break;
    case 1:
        emit(d, OP_out, port, y == FIELD_AT_HL ? implied(OPERAND_DIGIT, 0) : plain_half(y));
        break;
    case 2: emit(d, q ? OP_adc : OP_sbc, named(OPERAND_PAIR, Z80_HL), wide); break;
    case 3: emit_transfer(d, q, wide, fetched(d, OPERAND_AT_WORD, 2)); break;
    case 4: emit(d, OP_neg, none, none); break;
    case 5: emit(d, y == 1 ? OP_reti : OP_retn, none, none); break;
    case 6: emit(d, OP_im, implied(OPERAND_DIGIT, modes[y & 3]), none); break;
    default:
        if (y < 4)
            emit_transfer(d, y & 2, plain_half(FIELD_A), named(OPERAND_HALF, q ? HALF_R : HALF_I));
        else if (y < 6)
            emit(d, q ? OP_rld : OP_rrd, none, none);
        else
            emit_idle_extended(d);
    }
}

static void decode_extended(decoder *d)
{
    const unsigned opcode = fetch(d);
    const unsigned y = opcode >> 3 & 7;
    const unsigned z = opcode & 7;
    if (opcode >> 6 == 1)
        decode_extended_second_quarter(d, y, z);
    else if (opcode >> 6 == 2 && y >= 4 && z < 4)
        emit(d, OP_ldi + 4 * (y - 4) + z, none, none);
    else
        emit_idle_extended(d);
}

static void decode_assorted(decoder *d, unsigned opcode)
{
    const z80_operand index = named(OPERAND_PAIR, d->index);
    switch (opcode) {
    case 0xC3: emit(d, OP_jp, fetched(d, OPERAND_TARGET, 2), none); break;
    case 0xC9: emit(d, OP_ret, none, none); break;
    case 0xCB: decode_bits(d); break;
    case 0xCD: emit(d, OP_call, fetched(d, OPERAND_TARGET, 2), none); break;
    case 0xD3: emit(d, OP_out, fetched(d, OPERAND_PORT, 1), plain_half(FIELD_A)); break;
    case 0xD9: emit(d, OP_exx, none, none); break;
    case 0xDB: emit(d, OP_in, plain_half(FIELD_A), fetched(d, OPERAND_PORT, 1)); break;
    case 0xE3: emit(d, OP_ex, named(OPERAND_AT_PAIR, Z80_SP), index); break;
    case 0xE9: emit(d, OP_jp, named(OPERAND_AT_PAIR, d->index), none); break;
    case 0xEB: emit(d, OP_ex, named(OPERAND_PAIR, Z80_DE), named(OPERAND_PAIR, Z80_HL)); break;
    case 0xED: decode_extended(d); break;
    case 0xF3: emit(d, OP_di, none, none); break;
    case 0xF9: emit(d, OP_ld, named(OPERAND_PAIR, Z80_SP), index); break;
    case 0xFB: emit(d, OP_ei, none, none); break;
    default: emit(d, OP_defb, implied(OPERAND_BYTE, opcode), none); /* a lone prefix */
    }
}

static void decode_last_quarter(decoder *d, unsigned opcode, unsigned y, unsigned z)
{
    const z80_operand condition = named(OPERAND_CONDITION, y);
    if (z == 0)
        emit(d, OP_ret, condition, none);
    else if (z == 2 || z == 4)
        emit(d, z == 2 ? OP_jp : OP_call, condition, fetched(d, OPERAND_TARGET, 2));
    else if (z == 6)
        emit_arithmetic(d, y, fetched(d, OPERAND_BYTE, 1));
    else if (z == 7)
        emit(d, OP_rst, implied(OPERAND_BYTE, 8 * y), none);
    else if (z != 3 && !(y & 1))
        emit(d, z == 1 ? OP_pop : OP_push, pair(d, y >> 1, Z80_AF), none);
    else
        decode_assorted(d, opcode);
}

static z80_flow flow_of(unsigned mnemonic)
{
    if (mnemonic >= OP_jp && mnemonic <= OP_djnz)
        return FLOW_JUMP;
    if (mnemonic == OP_call || mnemonic == OP_rst)
        return FLOW_CALL;
    if (mnemonic >= OP_ret && mnemonic <= OP_retn)
        return FLOW_RETURN;
    if (mnemonic >= OP_ldir && mnemonic <= OP_otdr)
        return FLOW_REPEAT;
    return mnemonic == OP_halt ? FLOW_HALT : FLOW_NEXT;
}

static bool is_index_prefix(unsigned byte)
{
    return byte == 0xDD || byte == 0xFD;
}

z80_instruction z80_decode(const uint8_t *bytes, size_t size, uint16_t pc)
{
    decoder d = {.pc = pc, .index = Z80_HL};
    memcpy(d.bytes, bytes, MIN(size, sizeof d.bytes));
    unsigned opcode = fetch(&d);
    if (is_index_prefix(opcode) && size > 1 && !is_index_prefix(bytes[1]) && bytes[1] != 0xED) {
        d.index = opcode == 0xDD ? Z80_IX : Z80_IY;
        opcode = fetch(&d);
    }
    const unsigned y = opcode >> 3 & 7;
    const unsigned z = opcode & 7;
    switch (opcode >> 6) {
    case 0: decode_first_quarter(&d, y, z); break;
    case 1: decode_load(&d, y, z); break;
    case 2: emit_arithmetic(&d, y, half(&d, z)); break;
    default: decode_last_quarter(&d, opcode, y, z);
    }
    d.out.flow = (uint8_t)flow_of(d.out.mnemonic);
    d.out.conditional = d.out.operand[0].kind == OPERAND_CONDITION || d.out.mnemonic == OP_djnz ||
                        d.out.flow == FLOW_REPEAT;
    return d.out;
}
