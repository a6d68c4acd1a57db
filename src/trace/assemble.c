/* It searches our own disassembly of every opcode, so there is no second table to keep right. */
#include "trace/assemble.h"

#include <ctype.h>
#include <string.h>

#include "base/mem.h"
#include "base/number.h"
#include "base/pack.h"
#include "z80/disasm.h"

enum { OPCODES = 256, PAGES = 7, MOST_NUMBERS = 2, ADDRESSES = 0x10000 };

/* An instruction's text with one space at most and no capitals, and with its numbers taken out. */
typedef struct {
    char words[24];
    uint16_t numbers[MOST_NUMBERS];
} wording;

typedef struct {
    uint8_t bytes[Z80_LONGEST];
    wording text;
} encoding;

typedef struct {
    uint64_t text_hash;
    uint8_t bytes[Z80_LONGEST], length;
} known_line;

struct assembler {
    encoding encodings[PAGES * OPCODES];
    known_line at[ADDRESSES];
};

static wording wording_of(const char *text)
{
    wording out = {};
    size_t used = 0;
    size_t numbers = 0;
    while (*text && used + 1 < sizeof out.words) {
        int64_t value = 0;
        const bool is_signed = *text == '+' || *text == '-';
        const bool may_be_number = is_signed || *text == '$' || isdigit((uint8_t)*text);
        const size_t size = may_be_number ? number_scan(text + is_signed, &value) : 0;
        if (size && numbers < MOST_NUMBERS) {
            out.numbers[numbers++] = (uint16_t)(*text == '-' ? -value : value);
            out.words[used++] = '#';
            text += size + is_signed;
        } else if (!isspace((uint8_t)*text++)) {
            out.words[used++] = (char)tolower((uint8_t)text[-1]);
        } else if (used && !strchr(out.words, ' ')) { /* "cp l" is not "cpl" */
            out.words[used++] = ' ';
        }
    }
    if (used && out.words[used - 1] == ' ')
        out.words[used - 1] = '\0';
    return out;
}

static wording wording_at(const uint8_t *bytes, uint16_t pc)
{
    buffer text = {};
    z80_disassemble(&text, bytes, Z80_LONGEST, pc, nullptr);
    const wording out = wording_of(buffer_text(&text));
    buffer_free(&text);
    return out;
}

assembler *assembler_new(void)
{
    static const struct {
        uint8_t bytes[Z80_LONGEST], opcode_at;
    } pages[PAGES] = {{{0}, 0},    {{0xCB}, 1},       {{0xED}, 1},      {{0xDD}, 1},
                      {{0xFD}, 1}, {{0xDD, 0xCB}, 3}, {{0xFD, 0xCB}, 3}};
    assembler *self = mem_alloc(sizeof *self);
    for (size_t i = 0; i < COUNT_OF(self->encodings); i++) {
        encoding *entry = &self->encodings[i];
        memcpy(entry->bytes, pages[i / OPCODES].bytes, Z80_LONGEST);
        entry->bytes[pages[i / OPCODES].opcode_at] = (uint8_t)i;
        entry->text = wording_at(entry->bytes, 0);
    }
    return self;
}

void assembler_free(assembler *self)
{
    free(self);
}

/* Puts the numbers into an encoding, and sees whether it then reads as wanted. */
static bool try_encoding(const encoding *entry, const wording *wanted, uint16_t pc, known_line *out)
{
    const z80_instruction decoded = z80_decode(entry->bytes, Z80_LONGEST, pc);
    uint8_t bytes[Z80_LONGEST];
    memcpy(bytes, entry->bytes, sizeof bytes);
    for (size_t i = 0, used = 0; i < 2; i++) {
        const z80_operand *operand = &decoded.operand[i];
        unsigned value = wanted->numbers[used];
        used += operand->size || operand->kind == OPERAND_DIGIT;
        if (operand->kind == OPERAND_TARGET && operand->size == 1)
            value -= pc + decoded.length;
        for (unsigned byte = 0; byte < operand->size; byte++)
            bytes[operand->at + byte] = (uint8_t)(value >> 8 * byte);
    }
    const wording got = wording_at(bytes, pc);
    if (memcmp(got.numbers, wanted->numbers, sizeof got.numbers) != 0)
        return false;
    out->length = decoded.length;
    memcpy(out->bytes, bytes, decoded.length);
    return true;
}

void assembler_fill(assembler *self, const char *text, z80_step *step)
{
    known_line *known = &self->at[step->pc];
    const uint64_t hash = pack_hash(text, strlen(text), 0);
    if (known->text_hash != hash) {
        *known = (known_line){.text_hash = hash};
        const wording wanted = wording_of(text);
        for (size_t i = 0; i < COUNT_OF(self->encodings) && !known->length; i++)
            if (strcmp(self->encodings[i].text.words, wanted.words) == 0)
                try_encoding(&self->encodings[i], &wanted, step->pc, known);
    }
    step->length = known->length;
    memcpy(step->bytes, known->bytes, sizeof step->bytes);
}
