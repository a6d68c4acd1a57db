#include "program/reel.h"

#include <stdio.h>
#include <string.h>

#include "base/path.h"
#include "format/tape_file.h"

enum {
    RAM_START = 0x4000,
    SYSTEM_VARIABLES = 0x5C00,
    BASIC_START = 0x5CCB,
    LOWEST_CLEAR = 24000, /* leaves BASIC room for the loader and its stack */

    HEADER_BLOCK_SIZE = 19,
    NAME_SIZE = 10,
    TYPE_BASIC = 0,
    TYPE_CODE = 3,
    PAUSE_TSTATES = 3500000,
};

#define TOKEN_CODE "\xAF"
#define TOKEN_VAL "\xB0"
#define TOKEN_USR "\xC0"
#define TOKEN_LOAD "\xEF"
#define TOKEN_RANDOMIZE "\xF9"
#define TOKEN_CLEAR "\xFD"

static void add_block(tape *reel, uint8_t flag, const buffer *data)
{
    tape_block *block = LIST_PUSH(*reel);
    block->pause = PAUSE_TSTATES;
    buffer_number(&block->bytes, flag, 1);
    buffer_append(&block->bytes, data->data, data->size);
    buffer_number(&block->bytes, tape_file_checksum(block->bytes.data, block->bytes.size), 1);
}

static void add_file(tape *reel, const char *path, uint8_t type, const buffer *data, size_t first,
                     size_t second)
{
    buffer header = {};
    buffer_number(&header, type, 1);
    char *stem = path_stem(path);
    /* A character beyond ASCII, of however many bytes, becomes one question mark. */
    for (const uint8_t *at = (const uint8_t *)stem; *at && header.size <= NAME_SIZE; at++)
        if ((*at & 0xC0) != 0x80)
            buffer_number(&header, *at >= ' ' && *at <= '~' ? *at : '?', 1);
    free(stem);
    while (header.size <= NAME_SIZE)
        buffer_puts(&header, " ");
    buffer_number(&header, data->size, 2);
    buffer_number(&header, first, 2);
    buffer_number(&header, second, 2);
    add_block(reel, TAPE_FLAG_HEADER, &header);
    add_block(reel, TAPE_FLAG_DATA, data);
    buffer_free(&header);
}

void reel_add_basic(tape *reel, const char *path, const buffer *lines)
{
    const size_t first_line = (size_t)lines->data[0] << 8 | lines->data[1];
    add_file(reel, path, TYPE_BASIC, lines, first_line, lines->size);
}

void reel_add_code(tape *reel, const char *path, const code_piece *code)
{
    add_file(reel, path, TYPE_CODE, &code->bytes, code->org, 0x8000);
}

void reel_join(tape *reel, tape *more)
{
    for (size_t i = 0; i < more->count; i++)
        *LIST_PUSH(*reel) = more->items[i];
    LIST_FREE(*more);
}

static bool is_header(const tape_block *block, uint8_t type)
{
    return block->bytes.size == HEADER_BLOCK_SIZE && block->bytes.data[0] == TAPE_FLAG_HEADER &&
           block->bytes.data[1] == type;
}

bool reel_has_basic(const tape *reel)
{
    for (size_t i = 0; i < reel->count; i++)
        if (is_header(&reel->items[i], TYPE_BASIC))
            return true;
    return reel->items[0].pulses.count > 0;
}

bool reel_code_fits(uint32_t org, size_t size, const machine_model *model, diag *err)
{
    const size_t end = MIN(RAM_START + model->ram_size, UINT16_MAX + 1);
    if (size == 0)
        return diag_fail(err, "it holds no bytes to run");
    if (org < RAM_START)
        return diag_fail(err,
                         "code at $%04X overlaps the ROM; give it an org of $4000 or more, "
                         "such as $8000",
                         org);
    if (org + size > end)
        return diag_fail(err, "%zu bytes at $%04X do not fit: RAM ends at $%04zX on machine \"%s\"",
                         size, org, end - 1, model->name);
    return true;
}

typedef struct {
    const uint8_t *data;
    uint32_t org, size;
} code_file;

/* The CODE file that is number `index` on a tape which starts with nothing else. */
static bool find_code(const tape *reel, size_t index, code_file *found)
{
    if (2 * index + 1 >= reel->count || !is_header(&reel->items[2 * index], TYPE_CODE))
        return false;
    const buffer *data = &reel->items[2 * index + 1].bytes;
    reader header = reader_over(reel->items[2 * index].bytes.data + 2 + NAME_SIZE, 4);
    found->size = (uint32_t)reader_number(&header, 2);
    found->org = (uint32_t)reader_number(&header, 2);
    if (data->size != found->size + 2 || data->data[0] != TAPE_FLAG_DATA)
        return false;
    found->data = data->data + 1;
    return true;
}

typedef struct {
    size_t files;
    uint32_t first, end;
    uint32_t first_above_basic;
    uint32_t entry;
} code_extent;

static bool measure_code(code_extent *all, const tape *reel, const machine_model *model, diag *err)
{
    *all = (code_extent){.first = UINT16_MAX, .first_above_basic = UINT16_MAX};
    for (code_file code; find_code(reel, all->files, &code); all->files++) {
        if (!reel_code_fits(code.org, code.size, model, err))
            return false;
        all->first = MIN(all->first, code.org);
        all->end = MAX(all->end, code.org + code.size);
        if (code.org >= BASIC_START)
            all->first_above_basic = MIN(all->first_above_basic, code.org);
        if (!all->entry && (code.org > RAM_START || code.size > SYSTEM_VARIABLES - RAM_START))
            all->entry = code.org;
    }
    return true;
}

static void merge_code(program *out, const tape *reel, const code_extent *all)
{
    const size_t size = all->end - all->first;
    *out = (program){PROGRAM_CODE, (uint16_t)all->first, (uint16_t)all->entry, {0}};
    memset(buffer_extend(&out->bytes, size), 0, size);
    code_file code;
    for (size_t i = 0; i < all->files && find_code(reel, i, &code); i++)
        memcpy(out->bytes.data + (code.org - all->first), code.data, code.size);
}

/* VAL of a string spares us the binary form that follows a bare number. */
static bool add_loader(tape *reel, const code_extent *all, diag *err)
{
    enum { MOST_FILES = 32, LINE_HEAD = 4 };
    if (all->first_above_basic <= LOWEST_CLEAR || all->files > MOST_FILES)
        return diag_fail(err,
                         "its code leaves no room for a loader; put a .bas that loads it first");
    buffer line = {};
    buffer_append(&line, "\x00\x0A\x00\x00", LINE_HEAD);
    if (all->first_above_basic < UINT16_MAX)
        buffer_printf(&line, TOKEN_CLEAR TOKEN_VAL "\"%u\":", all->first_above_basic - 1);
    for (size_t i = 0; i < all->files; i++)
        buffer_puts(&line, TOKEN_LOAD "\"\"" TOKEN_CODE ":");
    buffer_printf(&line, TOKEN_RANDOMIZE TOKEN_USR TOKEN_VAL "\"%u\"\r", all->entry);
    line.data[2] = (uint8_t)(line.size - LINE_HEAD);

    tape whole = {};
    reel_add_basic(&whole, "loader", &line);
    reel_join(&whole, reel);
    *reel = whole;
    buffer_free(&line);
    return true;
}

bool reel_make_runnable(tape *reel, program *out, int32_t entry, const machine_model *model,
                        diag *err)
{
    code_extent all;
    if (!measure_code(&all, reel, model, err))
        return false;
    if (entry >= 0)
        all.entry = (uint32_t)entry;
    if (!all.files || (!all.entry && entry < 0))
        return diag_fail(err, "nothing to run: it has no BASIC program, and starts with no code; "
                              "list a .bas or .asm loader before it");

    /* Filling the gap between a picture and the code would wipe the system variables. */
    const bool straddles = all.files > 1 && all.first < SYSTEM_VARIABLES && all.end > BASIC_START;
    if (straddles || 2 * all.files < reel->count)
        return add_loader(reel, &all, err);
    merge_code(out, reel, &all);
    tape_free(reel);
    return true;
}
