/* MAME:     [AF=0044 BC=0000 ...] 8000: ld   a,$03     registers from before the instruction
   SkoolKit: $8000 LD A,$03 [A=03 F=00000000 ...]        from after it, and on a second line */
#include "trace/import.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "base/limits.h"
#include "base/mem.h"
#include "trace/assemble.h"
#include "z80/decode.h"

enum { LONGEST_LINE = 1024, BATCH_STEPS = 512, OPCODE_HALT = 0x76, BINARY_DIGITS = 8 };

typedef enum { DIALECT_UNKNOWN, DIALECT_MAME, DIALECT_SKOOLKIT } dialect;

typedef struct {
    step_source source;
    FILE *in;
    char *name;
    unsigned long long line_number;
    dialect dialect;
    int radix;
    assembler *assembler;
    z80_step fields;

    z80_step pending; /* it waits for the lines that may hold its registers */
    bool has_pending, halted, ended;
    unsigned long long folded; /* steps of a MAME loop that are still to be given */
    unsigned long long folded_in_all;
    size_t count;
    bool primed; /* the batch was filled on opening */
    z80_step batch[BATCH_STEPS];
} text_trace;

static void set_register(text_trace *trace, z80_step *step, const char *name, const char *digits)
{
    static const struct {
        const char *name;
        uint8_t pair;
        uint16_t mask;
    } known[] = {
        {"A", Z80_AF, 0xFF00},  {"F", Z80_AF, 0x00FF},  {"B", Z80_BC, 0xFF00},
        {"C", Z80_BC, 0x00FF},  {"D", Z80_DE, 0xFF00},  {"E", Z80_DE, 0x00FF},
        {"H", Z80_HL, 0xFF00},  {"L", Z80_HL, 0x00FF},  {"I", Z80_IR, 0xFF00},
        {"R", Z80_IR, 0x00FF},  {"AF", Z80_AF, 0xFFFF}, {"BC", Z80_BC, 0xFFFF},
        {"DE", Z80_DE, 0xFFFF}, {"HL", Z80_HL, 0xFFFF}, {"IX", Z80_IX, 0xFFFF},
        {"IY", Z80_IY, 0xFFFF}, {"SP", Z80_SP, 0xFFFF}, {"IR", Z80_IR, 0xFFFF},
    };
    const size_t size = strcspn(name, "'2=");
    const bool alternate = name[size] != '=';
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (strncasecmp(name, known[i].name, size) != 0 || known[i].name[size] ||
            (alternate && known[i].pair > Z80_HL))
            continue;
        const unsigned pair = known[i].pair + (alternate ? Z80_AF_ALT : 0U);
        const unsigned mask = known[i].mask;
        const int radix = strspn(digits, "01") == BINARY_DIGITS ? 2 : trace->radix;
        const unsigned long value = strtoul(digits + (*digits == '$'), nullptr, radix)
                                    << (mask & 1 ? 0 : 8);
        step->pair[pair] = (uint16_t)((step->pair[pair] & ~mask) | (value & mask));
        if (!trace->primed)
            trace->fields.pair[pair] |= (uint16_t)mask;
        step->spare[0] &= (uint8_t)~IMPORTED_REGISTERS;
        return;
    }
}

static const char *start_of_name(const char *text, const char *equals)
{
    while (equals > text && (isalnum((uint8_t)equals[-1]) || equals[-1] == '\''))
        equals--;
    return equals;
}

static void read_registers(text_trace *trace, z80_step *step, const char *text)
{
    for (const char *equals = strchr(text, '='); equals; equals = strchr(equals + 1, '='))
        set_register(trace, step, start_of_name(text, equals), equals + 1);
}

static size_t hex_digits(const char *text)
{
    return strspn(text, "0123456789ABCDEFabcdef");
}

/* Finds the address on an instruction's line, and with it the dialect. */
static char *find_address(text_trace *trace, char *line)
{
    const bool hex = line[0] == '$' && hex_digits(line + 1) == 4 && line[5] == ' ';
    const bool decimal = strspn(line, "0123456789") == 5 && line[5] == ' ';
    if ((hex || decimal) && trace->dialect != DIALECT_MAME) {
        trace->dialect = DIALECT_SKOOLKIT;
        trace->radix = hex ? 16 : 10;
        return line + hex;
    }
    char *colon = strstr(line, ": ");
    if (trace->dialect == DIALECT_SKOOLKIT || !colon || colon - line < 4 ||
        hex_digits(colon - 4) != 4)
        return nullptr;
    trace->dialect = DIALECT_MAME;
    trace->radix = 16;
    return colon - 4;
}

static void give_pending(text_trace *trace)
{
    if (trace->has_pending)
        trace->batch[trace->count++] = trace->pending;
    trace->has_pending = false;
}

/* While the CPU is halted, SkoolKit logs the HALT again and again, and MAME what comes after it. */
static bool is_halted_at(const text_trace *trace, uint16_t pc)
{
    return trace->has_pending && trace->pending.bytes[0] == OPCODE_HALT &&
           pc == (uint16_t)(trace->pending.pc + (trace->dialect == DIALECT_MAME));
}

/* SkoolKit gives a line of its own to a prefix that the next opcode ignores. */
static bool joins_prefix(const text_trace *trace, const z80_step *step)
{
    const uint8_t bytes[] = {trace->pending.bytes[0], step->bytes[0]};
    return trace->has_pending && trace->pending.length == 1 && step->length < sizeof step->bytes &&
           (bytes[0] == 0xDD || bytes[0] == 0xFD) && z80_decode(bytes, sizeof bytes, 0).length > 1;
}

static void read_instruction(text_trace *trace, char *line, char *address)
{
    char *text;
    z80_step step = {.pc = (uint16_t)strtoul(address, &text, trace->radix),
                     .spare = {IMPORTED_REGISTERS}};
    text++;
    if (trace->dialect == DIALECT_MAME) {
        *address = '\0';
        if (!trace->halted)
            read_registers(trace, &trace->pending, line);
    } else if (strchr(text, '=')) {
        read_registers(trace, &step, text);
        text[start_of_name(text, strchr(text, '=')) - text] = '\0';
    }
    trace->halted = is_halted_at(trace, step.pc);
    if (trace->halted)
        return;
    assembler_fill(trace->assembler, text, &step);
    if (joins_prefix(trace, &step)) {
        memmove(step.bytes + 1, step.bytes, step.length);
        step.bytes[0] = trace->pending.bytes[0];
        step.length = step.length ? step.length + 1 : 0;
        step.pc = trace->pending.pc;
    } else {
        give_pending(trace);
    }
    trace->pending = step;
    trace->has_pending = true;
}

/* Whether the line is that of a folded loop, which it then stands in for. */
static bool read_loop(text_trace *trace, const char *line)
{
    static const char loops[] = "(loops for ";
    const char *count = strstr(line, loops);
    if (count && !trace->halted) {
        trace->folded = strtoull(count + strlen(loops), nullptr, 10);
        trace->folded_in_all += MIN(trace->folded, LIMIT_FOLDED_STEPS + 1U);
        give_pending(trace);
    }
    return count;
}

static bool is_remark(const char *text)
{
    static const char *const remarks[] = {
        "Stopped at ",     "Z80 execution time", "Instructions exec",
        "Simulation time", "(interrupted at ",   "Wrote ",
        "Using "};
    for (size_t i = 0; i < COUNT_OF(remarks); i++)
        if (strncmp(text, remarks[i], strlen(remarks[i])) == 0)
            return true;
    return !*text;
}

static bool read_line(text_trace *trace, char *line, diag *err)
{
    if (read_loop(trace, line))
        return trace->folded_in_all <= LIMIT_FOLDED_STEPS ||
               diag_fail(err,
                         "%s:%llu: its folded loops pass the limit of %d instructions; trace a "
                         "shorter run",
                         trace->name, trace->line_number, LIMIT_FOLDED_STEPS);
    char *address = find_address(trace, line);
    const char *text = line + strspn(line, " \t\r\n");
    if (address) {
        read_instruction(trace, line, address);
    } else if (trace->dialect == DIALECT_SKOOLKIT && text != line && strchr(text, '=')) {
        if (!trace->halted)
            read_registers(trace, &trace->pending, text);
    } else if (trace->dialect == DIALECT_MAME && strchr(text, '=')) {
        return true; /* registers that were logged inside a folded loop */
    } else if (!is_remark(text)) {
        return diag_fail(err, "%s:%llu: not a line of a zxgold, MAME or SkoolKit trace%s",
                         trace->name, trace->line_number,
                         strncmp(line, "\xFF\xFE", 2) ? "" : "; it is UTF-16, so save it as UTF-8");
    }
    return true;
}

static bool fill_batch(text_trace *trace, diag *err)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    char line[LONGEST_LINE];
    trace->count = 0;
    while (trace->count < BATCH_STEPS && !trace->ended) {
        if (trace->folded) {
            trace->folded--;
            trace->batch[trace->count++] =
                (z80_step){.spare = {IMPORTED_REGISTERS | IMPORTED_ADDRESS}};
        } else if (fgets(line, sizeof line, trace->in)) {
            const bool marked = !trace->line_number++ && strncmp(line, byte_order_mark, 3) == 0;
            if (!read_line(trace, line + (marked ? 3 : 0), err))
                return false;
        } else if (ferror(trace->in)) {
            return diag_fail(err, "%s: %s", trace->name, strerror(errno));
        } else {
            give_pending(trace);
            trace->ended = true;
        }
    }
    return true;
}

static bool next_steps(step_source *self, const z80_step **steps, size_t *count, diag *err)
{
    text_trace *trace = (text_trace *)self;
    if (trace->primed && !fill_batch(trace, err))
        return false;
    trace->primed = true;
    *steps = trace->batch;
    *count = trace->count;
    return true;
}

static void close_trace(step_source *self)
{
    text_trace *trace = (text_trace *)self;
    fclose(trace->in);
    free(trace->name);
    assembler_free(trace->assembler);
    free(trace);
}

step_source *trace_import(FILE *in, const char *name, diag *err)
{
    text_trace *trace = mem_alloc(sizeof *trace);
    trace->source =
        (step_source){.next = next_steps, .close = close_trace, .fields = &trace->fields};
    trace->in = in;
    trace->name = mem_string(name);
    trace->assembler = assembler_new();
    if (fill_batch(trace, err) &&
        (trace->count || diag_fail(err, "%s: there are no instructions in it", name)))
        return &trace->source;
    close_trace(&trace->source);
    return nullptr;
}
