/* Each tool reads a clean copy of the source from a temporary folder, since neither copes with a
   byte-order mark or with every file name. */
#include "program/tools.h"

#include <ctype.h>
#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/process.h"
#include "base/utf8.h"
#include "symbols/build.h"
#include "symbols/source.h"

typedef struct {
    string_list arguments; /* up to those that name the output and the input */
    const char *folder;
    const buffer *source;
    bool output_first;
    process_result result;
} tool_run;

static void add_argument(tool_run *run, const char *argument)
{
    string_list_take(&run->arguments, mem_string(argument));
}

/* True if it ran; `product` is read only if it also succeeded. */
static bool run_tool(tool_run *run, buffer *product, diag *err)
{
    char *scratch = file_make_scratch(err);
    if (!scratch)
        return false;
    char *input = path_join(scratch, "source");
    char *output = path_join(scratch, "product");
    string_list_take(&run->arguments, run->output_first ? output : input);
    string_list_take(&run->arguments, run->output_first ? input : output);
    string_list_take(&run->arguments, nullptr);
    const process_request request = {
        .arguments = (const char *const *)run->arguments.items,
        .folder = run->folder,
        .package = run->arguments.items[0],
        .most_seconds = LIMIT_TOOL_SECONDS,
        .most_output = LIMIT_INFLATED_BYTES,
    };
    const bool ok =
        file_write(input, run->source->data, run->source->size, err) &&
        process_run(&run->result, &request, err) &&
        (!run->result.succeeded || file_read(output, LIMIT_PROGRAM_BYTES, product, err));
    file_remove_tree(scratch);
    free(scratch);
    return ok;
}

static void free_run(tool_run *run)
{
    string_list_free(&run->arguments);
    process_result_free(&run->result);
}

/* The line of the user's source that one of pasmo's messages names, if any. */
static const source_entry *blamed_entry(const assembly_source *source, const char *message)
{
    const char *phrase = strstr(message, " on line ");
    const size_t line = phrase ? strtoul(phrase + strlen(" on line "), nullptr, 10) : 0;
    return line ? &source->entries.items[MIN(line, source->entries.count) - 1] : nullptr;
}

/* pasmo names the uses of macros from the outside in, then the line at fault, then the cause. */
static bool explain_assembly(const assembly_source *source, const symbol_table *symbols,
                             char *messages, const char *path, diag *err)
{
    const source_entry *outer = nullptr;
    const source_entry *inner = nullptr;
    const char *cause = "failed";
    for (char *line = symbols_cut_line(&messages); line; line = symbols_cut_line(&messages)) {
        const source_entry *entry = blamed_entry(source, line);
        if (strncmp(line, "ERROR: ", 7) == 0) {
            cause = line + 7;
        } else if (entry && strncmp(line, "ERROR", 5) == 0) {
            inner = entry;
            outer = outer ? outer : entry;
        }
    }
    if (!inner)
        return diag_fail(err, "%s: pasmo: %s", path, cause);
    const char *text = buffer_text(&source->text) + inner->offset;
    text += strspn(text, " \t");
    buffer used = {};
    if (outer != inner)
        buffer_printf(&used, " (expanded from %s:%u)", symbols->files.items[outer->file],
                      outer->line);
    const size_t length = strcspn(text, "\n");
    if (memmem(text, length, UTF8_NO_BREAK_SPACE, strlen(UTF8_NO_BREAK_SPACE)))
        buffer_puts(&used, " (the line has " UTF8_NO_BREAK_ADVICE ")");
    diag_set(err, "%s:%u: pasmo: %s%s\n    %.*s", symbols->file_paths.items[inner->file],
             inner->line, cause, buffer_text(&used), (int)length, text);
    buffer_free(&used);
    return false;
}

static bool add_defines(tool_run *run, symbol_table *symbols, const program_item *item, diag *err)
{
    for (size_t i = 0; i < item->defines.count; i++) {
        const program_define *define = &item->defines.items[i];
        const long long value = strtoll(define->value, nullptr, 10);
        if (value < INT16_MIN || value > UINT16_MAX)
            return diag_fail(err, "the define %s is %s, which does not fit in 16 bits",
                             define->name, define->value);
        add_argument(run, "--equ");
        string_list_take(&run->arguments, mem_format("%s=%u", define->name, (uint16_t)value));
        symbols_add(symbols, define->name, place_at((uint16_t)value), SYMBOL_CONSTANT);
    }
    return true;
}

static bool assemble_source(code_piece *out, symbol_table *symbols, const assembly_source *source,
                            const program_item *item, diag *err)
{
    char *folder = path_folder(item->path);
    tool_run run = {.folder = folder, .source = &source->text};
    add_argument(&run, "pasmo");
    add_argument(&run, "-d");
    add_argument(&run, "--bin");
    bool ok = (add_defines(&run, symbols, item, err) && run_tool(&run, &out->bytes, err)) ||
              diag_prefix(err, "%s", item->path);
    if (ok && !run.result.succeeded)
        ok = explain_assembly(source, symbols, (char *)run.result.errors.data, item->path, err);
    if (ok) {
        const listing_summary summary =
            listing_follow(symbols, source, (char *)run.result.output.data);
        out->org = summary.first;
        out->entry = summary.entry;
        out->names_entry = summary.has_end;
    }
    free_run(&run);
    free(folder);
    return ok;
}

bool tools_assemble(code_piece *out, symbol_table *symbols, const program_item *item, diag *err)
{
    assembly_source source;
    bool ok = source_read(&source, symbols, item->path, err);
    if (ok && !source.has_org && item->has_org)
        source_put_org(&source, item->org);
    ok = ok && assemble_source(out, symbols, &source, item, err);
    source_free(&source);
    return ok;
}

/* Empties blank lines, and spells the characters beyond ASCII as zmakebas wants them. */
static void clean_basic(buffer *out, const char *text)
{
    static const char *const changes[][2] = {
        {UTF8_NO_BREAK_SPACE, " "}, {"\x1A", ""}, {"\xC2\xA3", "`"}, {"\xC2\xA9", "\\*"}};
    while (*text) {
        if (!out->size || out->data[out->size - 1] == '\n') {
            const char *end = text + strspn(text, " \t");
            if (!*end)
                break;
            text = *end == '\n' ? end : text;
        }
        size_t i = 0;
        while (i < COUNT_OF(changes) && strncmp(text, changes[i][0], strlen(changes[i][0])) != 0)
            i++;
        if (i < COUNT_OF(changes)) {
            buffer_puts(out, changes[i][1]);
            text += strlen(changes[i][0]);
        } else {
            buffer_append(out, text++, 1);
        }
    }
    buffer_puts(out, "\n");
}

static bool has_line_numbers(const char *text)
{
    for (text += strspn(text, " \t\n"); *text == '#'; text += strspn(text, " \t\n"))
        text += strcspn(text, "\n");
    return isdigit((unsigned char)*text);
}

bool tools_tokenise(buffer *out, const char *path, diag *err)
{
    if (!file_read_text(path, LIMIT_PROGRAM_BYTES, out, err))
        return false;
    buffer source = {};
    clean_basic(&source, buffer_text(out));
    tool_run run = {.source = &source, .output_first = true};
    add_argument(&run, "zmakebas");
    if (!has_line_numbers(buffer_text(&source)))
        add_argument(&run, "-l");
    add_argument(&run, "-r");
    add_argument(&run, "-o");
    bool ok = run_tool(&run, out, err);
    const char *message = buffer_text(&run.result.errors);
    if (ok && !run.result.succeeded)
        ok = diag_fail(err, "zmakebas: %.*s", (int)strcspn(message, "\n"), message);
    if (ok && out->size == 0)
        ok = diag_fail(err, "it holds no BASIC lines");
    free_run(&run);
    buffer_free(&source);
    return ok || diag_prefix(err, "%s", path);
}
