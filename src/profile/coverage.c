#include "profile/coverage.h"

#include <string.h>

#include "engine/replay.h"

static size_t first_line_at(const symbol_table *symbols, uint16_t address)
{
    size_t low = 0;
    for (size_t high = symbols->lines.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (symbols->lines.items[middle].where.address < address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The breakpoint stays while a line at the same address, in another bank, has still to run. */
static void note_arrival(machine *m, const symbol_table *symbols, bool *ran)
{
    const uint16_t pc = machine_pc(m);
    bool all = true;
    for (size_t i = first_line_at(symbols, pc);
         i < symbols->lines.count && symbols->lines.items[i].where.address == pc; i++) {
        ran[i] |= machine_is_at(m, symbols->lines.items[i].where);
        all &= ran[i];
    }
    if (all)
        machine_clear_marks(m, pc, 1, MARK_BREAK);
}

static uint32_t file_number(coverage *sum, const char *path, size_t length)
{
    uint32_t file = 0;
    while (file < sum->files.count && (strlen(sum->files.items[file]) != length ||
                                       memcmp(sum->files.items[file], path, length) != 0))
        file++;
    if (file == sum->files.count)
        string_list_take(&sum->files, mem_copy(path, length));
    return file;
}

static int by_file_and_line(const void *left_item, const void *right_item, void *context)
{
    const coverage_line *left = left_item;
    const coverage_line *right = right_item;
    char *const *files = context;
    if (left->file != right->file)
        return strcmp(files[left->file], files[right->file]);
    return (left->line > right->line) - (left->line < right->line);
}

/* Leaves one entry for each line. Within a run, a macro's many uses of a line count once. */
static void merge_lines(coverage *sum, uint32_t most_runs)
{
    coverage_line *lines = sum->lines.items;
    size_t kept = 0;
    if (sum->lines.count)
        qsort_r(lines, sum->lines.count, sizeof *lines, by_file_and_line, sum->files.items);
    for (size_t i = 0; i < sum->lines.count; i++) {
        if (kept && by_file_and_line(&lines[kept - 1], &lines[i], sum->files.items) == 0)
            lines[kept - 1].runs = MIN(lines[kept - 1].runs + lines[i].runs, most_runs);
        else
            lines[kept++] = lines[i];
    }
    sum->lines.count = kept;
}

/* Paths are made real, so that a file is one file however each scenario reaches it. */
static void list_lines(coverage *out, const symbol_table *symbols, const bool *ran)
{
    for (uint32_t file = 0; file < symbols->file_paths.count; file++) {
        char *path = realpath(symbols->file_paths.items[file], nullptr);
        if (path && !strchr(path, '\n')) {
            const uint32_t number = file_number(out, path, strlen(path));
            for (size_t i = 0; i < symbols->lines.count; i++) {
                const source_line *line = &symbols->lines.items[i];
                if (line->file == file && !line->is_data)
                    *LIST_PUSH(out->lines) = (coverage_line){number, line->line, ran[i]};
            }
        }
        free(path);
    }
    merge_lines(out, 1);
}

bool coverage_measure(buffer *out, take *run, diag *err)
{
    const symbol_table *symbols = &run->symbols;
    replay again;
    if (!symbols->lines.count)
        return true;
    if (!replay_open(&again, run, LOOP_DIGEST, err))
        return false;
    bool *ran = mem_alloc(symbols->lines.count * sizeof *ran);
    for (size_t i = 0; i < symbols->lines.count; i++)
        machine_set_marks(again.m, symbols->lines.items[i].where.address, 1, MARK_BREAK);
    for (unsigned stop; (stop = replay_run(&again, run->end));)
        if (stop & STOP_BREAK)
            note_arrival(again.m, symbols, ran);
    coverage own = {};
    list_lines(&own, symbols, ran);
    coverage_write(out, &own);
    coverage_free(&own);
    free(ran);
    replay_close(&again);
    return true;
}

void coverage_add(coverage *sum, const char *tracefile)
{
    enum { KEY = sizeof "SF:" - 1 };
    uint32_t file = 0;
    for (const char *at = tracefile, *end; (end = strchr(at, '\n')); at = end + 1) {
        if (strncmp(at, "SF:", KEY) == 0) {
            file = file_number(sum, at + KEY, (size_t)(end - at) - KEY);
        } else if (strncmp(at, "DA:", KEY) == 0) {
            char *comma;
            const uint32_t line = (uint32_t)strtoul(at + KEY, &comma, 10);
            *LIST_PUSH(sum->lines) =
                (coverage_line){file, line, (uint32_t)strtoul(comma + 1, nullptr, 10)};
        }
    }
    merge_lines(sum, UINT32_MAX);
}

coverage_totals coverage_write(buffer *out, const coverage *sum)
{
    coverage_totals all = {};
    for (size_t i = 0; i < sum->lines.count;) {
        const uint32_t file = sum->lines.items[i].file;
        coverage_totals own = {};
        buffer_printf(out, "TN:\nSF:%s\n", sum->files.items[file]);
        for (; i < sum->lines.count && sum->lines.items[i].file == file; i++) {
            buffer_printf(out, "DA:%u,%u\n", sum->lines.items[i].line, sum->lines.items[i].runs);
            own.found++;
            own.hit += sum->lines.items[i].runs != 0;
        }
        buffer_printf(out, "LF:%zu\nLH:%zu\nend_of_record\n", own.found, own.hit);
        all.found += own.found;
        all.hit += own.hit;
    }
    return all;
}

void coverage_free(coverage *sum)
{
    string_list_free(&sum->files);
    LIST_FREE(sum->lines);
}
