#include "trace/format.h"

#include <string.h>

#include "trace/import.h"
#include "z80/disasm.h"

enum {
    NAMED_OFFSET = 255,    /* the farthest that an operand is shown from its label */
    LOWEST_NAMED = 0x4000, /* a smaller 16-bit constant is seldom an address */
    LABEL_COLUMNS = 20,
    LINE_COLUMNS = 16, /* more, where there are source lines */
    INSTRUCTION_COLUMNS = 22,
    MOST_VARYING_TEXT = 512, /* of a line, apart from what is remembered */
    COPY_SLACK = 64,
    SLOTS = 0x10000,
};

typedef struct {
    uint64_t identity; /* of the steps that it serves */
    buffer text;
    size_t bare_size; /* without the padding */
} remembered;

struct step_formatter {
    const symbol_table *symbols;
    const z80_step *fields;
    bool json;
    uint32_t frame;
    char frame_text[16];
    size_t frame_size;
    char hex[256][2], decimal[100][2];
    char pair_text[STEP_PAIRS][8]; /* " hl=" */
    remembered slots[SLOTS];
};

typedef struct {
    const symbol_table *symbols;
    const z80_step *step;
} naming;

static bool name_address(const void *context, uint16_t address, bool certain, buffer *out)
{
    const naming *names = context;
    const place where = step_place(names->step, address);
    const symbol *label = names->symbols ? symbols_nearest(names->symbols, where) : nullptr;
    if (!label || address - label->where.address > NAMED_OFFSET ||
        (!certain && address < LOWEST_NAMED))
        return false;
    symbols_describe(out, names->symbols, where, false);
    return true;
}

void format_instruction(buffer *out, const symbol_table *symbols, const z80_step *step)
{
    const naming names = {symbols, step};
    if (step->kind != STEP_INSTRUCTION)
        buffer_puts(out, step->kind == STEP_NMI ? "nmi" : "interrupt");
    else if (!step->length)
        buffer_puts(out, "?");
    else
        z80_disassemble(out, step->bytes, step->length, step->pc,
                        &(z80_namer){name_address, &names});
}

void format_place(buffer *out, const symbol_table *symbols, place where, bool with_line)
{
    static const symbol_table no_symbols = {};
    symbols_describe(out, symbols ? symbols : &no_symbols, where, with_line);
}

step_formatter *formatter_new(const symbol_table *symbols, const z80_step *fields, bool json)
{
    static const char digits[] = "0123456789ABCDEF";
    step_formatter *formatter = mem_alloc(sizeof *formatter);
    formatter->symbols = symbols;
    formatter->fields = fields;
    formatter->json = json;
    for (size_t i = 0; i < COUNT_OF(formatter->hex); i++)
        memcpy(formatter->hex[i], (char[]){digits[i / 16], digits[i % 16]}, 2);
    for (size_t i = 0; i < COUNT_OF(formatter->decimal); i++)
        memcpy(formatter->decimal[i], (char[]){digits[i / 10], digits[i % 10]}, 2);
    for (z80_pair pair = 0; pair < (z80_pair)STEP_PAIRS; pair++)
        snprintf(formatter->pair_text[pair], sizeof formatter->pair_text[pair],
                 json ? ",\"%s\":" : " %s=", z80_pair_name(pair));
    return formatter;
}

void formatter_free(step_formatter *formatter)
{
    for (size_t i = 0; formatter && i < SLOTS; i++)
        if (formatter->slots[i].identity)
            buffer_free(&formatter->slots[i].text);
    free(formatter);
}

static void put_json_member(buffer *out, const char *name, const char *text)
{
    buffer_printf(out, ",\"%s\":\"", name);
    for (; *text; text++) {
        const uint8_t byte = (uint8_t)*text;
        buffer_printf(out, byte < ' ' || byte == '"' || byte == '\\' ? "\\u%04X" : "%c", byte);
    }
    buffer_puts(out, "\"");
}

static int place_columns(const symbol_table *symbols)
{
    if (symbols && symbols->lines.count)
        return LABEL_COLUMNS + LINE_COLUMNS;
    return symbols && symbols->symbols.count ? LABEL_COLUMNS : 0;
}

static void remember(const step_formatter *formatter, remembered *slot, const z80_step *step)
{
    buffer label = {};
    buffer instruction = {};
    buffer bytes = {};
    const place where = step_place(step, step->pc);
    const symbol_table *symbols = formatter->symbols;
    const source_line *line = symbols ? symbols_line(symbols, where) : nullptr;
    if (symbols && (symbols_nearest(symbols, where) || (line && !formatter->json)))
        format_place(&label, symbols, where, !formatter->json);
    format_instruction(&instruction, symbols, step);
    for (unsigned i = 0; i < step->length; i++)
        buffer_printf(&bytes, "%02X", step->bytes[i]);

    buffer *text = &slot->text;
    buffer_truncate(text, 0);
    if (formatter->json) {
        buffer_printf(text, "\"pc\":%u", step->pc);
        if (label.size)
            put_json_member(text, "at", buffer_text(&label));
        if (line) {
            put_json_member(text, "file", symbols->files.items[line->file]);
            buffer_printf(text, ",\"line\":%u", line->line);
        }
        put_json_member(text, "bytes", buffer_text(&bytes));
        put_json_member(text, "op", buffer_text(&instruction));
    } else {
        const int columns = place_columns(symbols);
        buffer_printf(text, "%04X %-8s %-*s%s%s", step->pc, buffer_text(&bytes), columns,
                      buffer_text(&label), columns ? " " : "", buffer_text(&instruction));
    }
    slot->bare_size = text->size;
    if (!formatter->json && instruction.size < INSTRUCTION_COLUMNS)
        buffer_printf(text, "%*s", (int)(INSTRUCTION_COLUMNS - instruction.size), "");
    const size_t size = text->size;
    memset(buffer_extend(text, COPY_SLACK), 0, COPY_SLACK);
    buffer_truncate(text, size);
    buffer_free(&label);
    buffer_free(&instruction);
    buffer_free(&bytes);
}

FORCE_INLINE char *put(char *at, const char *text)
{
    const size_t size = strlen(text);
    memcpy(at, text, size + 1);
    return at + size;
}

FORCE_INLINE char *put_byte(const step_formatter *formatter, char *at, unsigned value)
{
    memcpy(at, formatter->hex[value & 0xFF], 2);
    return at + 2;
}

FORCE_INLINE char *put_word(const step_formatter *formatter, char *at, unsigned value)
{
    return put_byte(formatter, put_byte(formatter, at, value >> 8), value);
}

/* Right-aligned in at least `columns`. */
FORCE_INLINE char *put_decimal(const step_formatter *formatter, char *at, uint32_t value,
                               unsigned columns)
{
    unsigned digits = 1U + (value > 9) + (value > 99) + (value > 999) + (value > 9999);
    for (uint32_t rest = value / 100000; rest; rest /= 10)
        digits++;
    memset(at, ' ', 8);
    char *end = at + MAX(columns, digits);
    for (at = end; value > 9; value /= 100)
        memcpy(at -= 2, formatter->decimal[value % 100], 2);
    if (digits & 1)
        at[-1] = (char)('0' + value);
    return end;
}

FORCE_INLINE char *put_pair_name(const step_formatter *formatter, char *at, unsigned pair)
{
    memcpy(at, formatter->pair_text[pair], sizeof formatter->pair_text[pair]);
    return at + (formatter->json ? 6 : 4) + (pair >= Z80_AF_ALT);
}

static unsigned known_pairs(const step_formatter *formatter, const z80_step *step)
{
    unsigned pairs = 0;
    for (unsigned pair = 0; pair < STEP_PAIRS; pair++)
        pairs |= (unsigned)(formatter->fields->pair[pair] != 0) << pair;
    return imported_lacks(step, IMPORTED_REGISTERS) ? 0 : pairs;
}

/* R is left out of the comparison, as it changes every time. */
FORCE_INLINE unsigned changed_pairs(const z80_step *step, const z80_step *before)
{
    unsigned pairs = 0;
#pragma GCC unroll 12
    for (unsigned pair = 0; pair < STEP_PAIRS; pair++)
        pairs |= (unsigned)((step->pair[pair] ^ before->pair[pair]) > (pair == Z80_IR ? 0xFF : 0))
                 << pair;
    return pairs;
}

FORCE_INLINE char *put_text_effects(const step_formatter *formatter, char *at, const z80_step *step,
                                    const z80_step *before, unsigned pairs)
{
    for (pairs &= before ? changed_pairs(step, before) : ~0U; pairs; pairs &= pairs - 1) {
        const unsigned pair = (unsigned)__builtin_ctz(pairs);
        at = put_word(formatter, put_pair_name(formatter, at, pair), step->pair[pair]);
    }
    for (unsigned i = 0; i < step->write_count; i++) {
        at = put_word(formatter, put(at, " ("), step->write_address[i]);
        at = put_byte(formatter, put(at, ")="), step->write_value[i]);
    }
    if (step->port_access) {
        at = step->port_access == STEP_PORT_IN ? put(at, " in(") : put(at, " out(");
        at = put_byte(formatter, put(put_word(formatter, at, step->port), ")="), step->port_value);
    }
    if (UNLIKELY(!before || step->mode != before->mode) && !formatter->fields)
        at += sprintf(at, " im=%u iff=%u%u", step->mode & 3U, !!(step->mode & STEP_IFF1),
                      !!(step->mode & STEP_IFF2));
    if (UNLIKELY(step->bank != (before ? before->bank : 0)))
        at += sprintf(at, " bank=%u", step->bank);
    return at;
}

FORCE_INLINE char *put_json_access(const step_formatter *formatter, char *at, unsigned address,
                                   unsigned value)
{
    at = put_decimal(formatter, put(at, "["), address, 0);
    return put(put_decimal(formatter, put(at, ","), value, 0), "]");
}

static char *put_json_effects(const step_formatter *formatter, char *at, const z80_step *step,
                              unsigned pairs)
{
    for (; pairs; pairs &= pairs - 1) {
        const unsigned pair = (unsigned)__builtin_ctz(pairs);
        at = put_decimal(formatter, put_pair_name(formatter, at, pair), step->pair[pair], 0);
    }
    if (formatter->fields)
        return put(at, "}");
    at = put_decimal(formatter, put(at, ",\"im\":"), step->mode & 3U, 0);
    at = put_decimal(formatter, put(at, ",\"iff1\":"), !!(step->mode & STEP_IFF1), 0);
    at = put_decimal(formatter, put(at, ",\"iff2\":"), !!(step->mode & STEP_IFF2), 0);
    at = put_decimal(formatter, put(at, ",\"bank\":"), step->bank, 0);
    at = put(at, ",\"writes\":[");
    for (unsigned i = 0; i < step->write_count; i++)
        at = put_json_access(formatter, i ? put(at, ",") : at, step->write_address[i],
                             step->write_value[i]);
    at = put(at, "]");
    if (step->port_access)
        at = put_json_access(formatter,
                             step->port_access == STEP_PORT_IN ? put(at, ",\"in\":")
                                                               : put(at, ",\"out\":"),
                             step->port, step->port_value);
    return put(at, "}");
}

FORCE_INLINE char *put_time(step_formatter *formatter, char *at, const z80_step *step)
{
    if (UNLIKELY(step->frame != formatter->frame || !formatter->frame_size)) {
        formatter->frame = step->frame;
        formatter->frame_size =
            (size_t)snprintf(formatter->frame_text, sizeof formatter->frame_text,
                             formatter->json ? "%u" : "%5u ", step->frame);
    }
    if (formatter->json)
        at = put(at, "\"frame\":");
    memcpy(at, formatter->frame_text, sizeof formatter->frame_text);
    at += formatter->frame_size;
    if (formatter->json)
        return put(put_decimal(formatter, put(at, ",\"tstate\":"), step->tstate, 0), ",");
    return put(put_decimal(formatter, at, step->tstate, 5), "  ");
}

void formatter_line(step_formatter *formatter, buffer *out, const z80_step *step,
                    const z80_step *before)
{
    uint32_t bytes;
    memcpy(&bytes, step->bytes, sizeof bytes);
    const uint64_t identity = (uint64_t)bytes << 32 | (uint64_t)step->bank << 24 |
                              (uint64_t)step->kind << 16 | (uint64_t)step->length << 8 | 1;
    remembered *slot = &formatter->slots[step->pc];
    if (UNLIKELY(slot->identity != identity)) {
        remember(formatter, slot, step);
        slot->identity = identity;
    }

    const size_t start = out->size;
    char *line = (char *)buffer_extend(out, slot->text.size + MOST_VARYING_TEXT);
    char *at = formatter->json ? put(line, "{") : line;
    if (!formatter->fields)
        at = put_time(formatter, at, step);
    for (size_t done = 0; done < slot->text.size; done += COPY_SLACK)
        memcpy(at + done, slot->text.data + done, COPY_SLACK);
    char *effects = at + slot->text.size;
    const unsigned pairs =
        formatter->fields ? known_pairs(formatter, step) : (1U << STEP_PAIRS) - 1;
    char *end = formatter->json ? put_json_effects(formatter, effects, step, pairs)
                                : put_text_effects(formatter, effects, step, before, pairs);
    if (end == effects)
        end = at + slot->bare_size;
    *end++ = '\n';
    buffer_truncate(out, start + (size_t)(end - line));
}
