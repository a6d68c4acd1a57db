#include "program/program.h"

#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "format/p_file.h"
#include "format/rzx.h"
#include "format/snapshot.h"
#include "format/tape_file.h"
#include "program/reel.h"

typedef enum { FILE_ASM, FILE_BIN, FILE_BAS, FILE_TAPE, FILE_SNAPSHOT, FILE_RZX, FILE_P } file_sort;

typedef struct {
    const char *extension;
    file_sort sort;
    program_kind kind;
    int format; /* a tape_format or snapshot_format */
} file_type;

static const file_type file_types[] = {
    {".tap", FILE_TAPE, PROGRAM_TAP, TAPE_TAP},
    {".tzx", FILE_TAPE, PROGRAM_TZX, TAPE_TZX},
    {".pzx", FILE_TAPE, PROGRAM_PZX, TAPE_PZX},
    {".sna", FILE_SNAPSHOT, PROGRAM_SNA, SNAPSHOT_SNA},
    {".z80", FILE_SNAPSHOT, PROGRAM_Z80, SNAPSHOT_Z80},
    {".szx", FILE_SNAPSHOT, PROGRAM_SZX, SNAPSHOT_SZX},
    {".rzx", FILE_RZX, PROGRAM_RZX, 0},
    {".p", FILE_P, PROGRAM_P, 0},
    {".81", FILE_P, PROGRAM_P, 0},
    {".p81", FILE_P, PROGRAM_P, 0},
    {".asm", FILE_ASM, PROGRAM_CODE, 0},
    {".bin", FILE_BIN, PROGRAM_CODE, 0},
    {".bas", FILE_BAS, PROGRAM_TAP, 0},
};

static const file_type *type_of(const char *path, diag *err)
{
    for (size_t i = 0; i < COUNT_OF(file_types); i++)
        if (path_has_extension(path, file_types[i].extension))
            return &file_types[i];
    buffer known = {};
    for (size_t i = 0; i < COUNT_OF(file_types); i++)
        buffer_printf(&known, " %s", file_types[i].extension);
    diag_set(err, "%s: not a kind of program that zxgold loads; the name must end in one of%s",
             path, buffer_text(&known));
    buffer_free(&known);
    return nullptr;
}

static const file_type *first_type(const program_recipe *recipe, diag *err)
{
    if (recipe->count)
        return type_of(recipe->items[0].path, err);
    diag_set(err, "the program lists no files");
    return nullptr;
}

static bool blame(const program_item *item, diag *err)
{
    return diag_prefix(err, "%s", item->path);
}

static bool read_item(buffer *out, const program_item *item, diag *err)
{
    return file_read(item->path, LIMIT_PROGRAM_BYTES, out, err);
}

/* The model of a snapshot or a recording, which must suit `wanted` if that is given. */
static const machine_model *saved_model(const file_type *type, const buffer *bytes,
                                        const machine_model *wanted, diag *err)
{
    if (type->sort == FILE_RZX)
        return rzx_model(bytes, wanted, err);
    return snapshot_choose_model((snapshot_format)type->format, bytes, wanted, err);
}

const machine_model *program_default_model(const program_recipe *recipe, diag *err)
{
    const file_type *type = first_type(recipe, err);
    if (!type)
        return nullptr;
    if (type->sort == FILE_P)
        return &model_zx81;
    if (type->sort != FILE_SNAPSHOT && type->sort != FILE_RZX)
        return &model_48k;
    buffer bytes = {};
    const machine_model *model = nullptr;
    if (read_item(&bytes, recipe->items, err)) {
        model = saved_model(type, &bytes, nullptr, err);
        if (!model)
            blame(recipe->items, err);
    }
    buffer_free(&bytes);
    return model;
}

/* Code that is itself out of place gets a message of its own later. */
static bool starts_in_ram(const code_piece *code, const program_item *item,
                          const machine_model *model, diag *err)
{
    enum { RAM_START = 0x4000 };
    const bool code_in_ram = (uint32_t)(code->org - RAM_START) < model->ram_size;
    if (!code->bytes.size || !code_in_ram || (uint32_t)(code->entry - RAM_START) < model->ram_size)
        return true;
    return diag_fail(err, "%s: it would start at $%04X, outside RAM; name its start after END",
                     item->path, code->entry);
}

static bool read_code(code_piece *code, symbol_table *symbols, const program_item *item,
                      const file_type *type, const machine_model *model, diag *err)
{
    if (type->sort == FILE_ASM)
        return tools_assemble(code, symbols, item, err) && starts_in_ram(code, item, model, err);
    if (!item->has_org && !model->is_zx81)
        return diag_fail(
            err, "%s: a .bin needs \"org\" (or --org), the address to load it at and start it",
            item->path);
    code->org = code->entry = item->has_org ? item->org : P_FILE_REM_START;
    return read_item(&code->bytes, item, err);
}

static bool wrap_for_zx81(buffer *image, const code_piece *code, const machine_model *model,
                          diag *err)
{
    if (code->bytes.size == 0)
        return diag_fail(err, "it holds no bytes to run");
    if (code->org == P_FILE_REM_START)
        return p_file_wrap(image, &code->bytes, code->entry, model, err);
    if (code->org != P_FILE_START)
        return diag_fail(err,
                         "its code starts at %u, but ZX81 code goes in a REM line and needs "
                         "\"org 16514\" (or \"org $4009\", to lay out the whole .p file itself)",
                         code->org);
    buffer_append(image, code->bytes.data, code->bytes.size);
    return p_file_check(image, model, err);
}

static bool build_for_zx81(program *out, symbol_table *symbols, const program_item *item,
                           const file_type *type, const machine_model *model, diag *err)
{
    out->kind = PROGRAM_P;
    if (type->sort == FILE_P) {
        if (!read_item(&out->bytes, item, err))
            return false;
        const bool named = path_has_extension(item->path, ".p81");
        return ((!named || p_file_drop_name(&out->bytes, err)) &&
                p_file_check(&out->bytes, model, err)) ||
               blame(item, err);
    }
    if (type->sort != FILE_ASM && type->sort != FILE_BIN)
        return diag_fail(err,
                         "%s: a %s file is for the Spectrum; machine \"%s\" loads .p, .81, .p81, "
                         ".asm and .bin",
                         item->path, type->extension, model->name);
    code_piece code = {};
    const bool ok = read_code(&code, symbols, item, type, model, err) &&
                    (wrap_for_zx81(&out->bytes, &code, model, err) || blame(item, err));
    buffer_free(&code.bytes);
    return ok;
}

/* A Spectrum tape in the making. */
typedef struct {
    tape reel;
    int32_t entry;    /* negative until an item gives one */
    bool entry_named; /* by END */
    buffer file;      /* the last one read */
} tape_maker;

static bool add_code(tape_maker *maker, symbol_table *symbols, const program_item *item,
                     const file_type *type, const machine_model *model, diag *err)
{
    code_piece code = {};
    const bool ok = read_code(&code, symbols, item, type, model, err) &&
                    (reel_code_fits(code.org, code.bytes.size, model, err) || blame(item, err));
    if (ok)
        reel_add_code(&maker->reel, item->path, &code);
    if (!maker->entry_named && (code.names_entry || (maker->entry < 0 && type->sort == FILE_ASM))) {
        maker->entry = code.entry;
        maker->entry_named = code.names_entry;
    }
    buffer_free(&code.bytes);
    return ok;
}

static bool add_item(tape_maker *maker, symbol_table *symbols, const program_item *item,
                     const machine_model *model, diag *err)
{
    const file_type *type = type_of(item->path, err);
    if (!type)
        return false;
    tape more;
    switch (type->sort) {
    case FILE_ASM:
    case FILE_BIN: return add_code(maker, symbols, item, type, model, err);
    case FILE_BAS:
        if (!tools_tokenise(&maker->file, item->path, err))
            return false;
        reel_add_basic(&maker->reel, item->path, &maker->file);
        return true;
    case FILE_TAPE:
        if (!read_item(&maker->file, item, err))
            return false;
        if (!tape_file_read(&more, (tape_format)type->format, &maker->file, err))
            return blame(item, err);
        reel_join(&maker->reel, &more);
        return true;
    case FILE_P:
        return diag_fail(err, "%s: a ZX81 program cannot run on machine \"%s\"; use \"zx81\"",
                         item->path, model->name);
    case FILE_SNAPSHOT:
    case FILE_RZX: break;
    }
    return diag_fail(err, "%s: a list of programs is one tape, and a %s file cannot be on a tape",
                     item->path, type->extension);
}

static bool build_tape(program *out, symbol_table *symbols, const program_recipe *recipe,
                       const file_type *first, const machine_model *model, diag *err)
{
    tape_maker maker = {.entry = -1};
    bool ok = true;
    for (size_t i = 0; ok && i < recipe->count; i++)
        ok = add_item(&maker, symbols, &recipe->items[i], model, err);
    if (ok && !reel_has_basic(&maker.reel)) {
        ok = reel_make_runnable(&maker.reel, out, maker.entry, model, err) ||
             blame(recipe->items, err);
    } else if (ok && recipe->count == 1 && first->kind != PROGRAM_TAP) {
        out->kind = first->kind; /* as it is, which keeps its pauses and is smaller */
        buffer_append(&out->bytes, maker.file.data, maker.file.size);
    }
    if (ok && out->bytes.size == 0)
        out->kind =
            tape_file_write(&out->bytes, &maker.reel) == TAPE_TAP ? PROGRAM_TAP : PROGRAM_PZX;
    buffer_free(&maker.file);
    tape_free(&maker.reel);
    return ok;
}

static bool build(program *out, symbol_table *symbols, const program_recipe *recipe,
                  const machine_model *model, diag *err)
{
    const file_type *type = first_type(recipe, err);
    if (!type)
        return false;
    const program_item *item = recipe->items;
    if (model->is_zx81 && recipe->count > 1)
        return diag_fail(err, "%s: a ZX81 loads one program, not a list", recipe->items[1].path);
    if (model->is_zx81)
        return build_for_zx81(out, symbols, item, type, model, err);
    if (recipe->count > 1 || (type->sort != FILE_SNAPSHOT && type->sort != FILE_RZX))
        return build_tape(out, symbols, recipe, type, model, err);
    out->kind = type->kind;
    return read_item(&out->bytes, item, err) &&
           (saved_model(type, &out->bytes, model, err) || blame(item, err));
}

bool program_build(program *out, symbol_table *symbols, const program_recipe *recipe,
                   const machine_model *model, diag *err)
{
    *out = (program){};
    if (build(out, symbols, recipe, model, err))
        return true;
    program_free(out);
    return false;
}

bool program_equal(const program *left, const program *right)
{
    return left->kind == right->kind && left->org == right->org && left->entry == right->entry &&
           buffer_equal(&left->bytes, &right->bytes);
}

void program_free(program *built)
{
    buffer_free(&built->bytes);
    *built = (program){};
}

void program_recipe_free(program_recipe *recipe)
{
    for (size_t i = 0; i < recipe->count; i++) {
        program_item *item = &recipe->items[i];
        for (size_t j = 0; j < item->defines.count; j++) {
            free(item->defines.items[j].name);
            free(item->defines.items[j].value);
        }
        LIST_FREE(item->defines);
        free(item->path);
    }
    LIST_FREE(*recipe);
}
