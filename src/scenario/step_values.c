/* Keys, typed text, bytes, registers and rectangles. */
#include "base/suggest.h"
#include "base/utf8.h"
#include "scenario/step_reader.h"

enum { RAM_START = 0x4000 };

bool step_read_keys(const field_reader *in, const cJSON *node, act *out)
{
    if (!field_count(in, node, 1, KEY_COUNT))
        return false;
    FOR_EACH_FIELD (item, node) {
        char *name = field_text(in, item);
        key_set key = 0;
        const bool ok =
            name && (keys_find(in->scope->model, name, &key, in->err) || field_blame(in, item));
        free(name);
        if (!ok)
            return false;
        out->keys |= key;
    }
    return true;
}

bool step_read_typing(const field_reader *in, const cJSON *node, act *out)
{
    out->text = field_text(in, node);
    if (!out->text)
        return false;
    if (!*out->text)
        return field_fail(in, node, "there is nothing to type");
    for (const char *at = out->text; *at;) {
        uint32_t character = 0;
        const size_t length = utf8_decode(at, &character);
        const key_set stroke = length ? keys_for_character(in->scope->model, character) : 0;
        if (!stroke)
            return field_fail(in, node, "no key of the %s types \"%.*s\" (U+%04X, character %zu)",
                              in->scope->model->name, character < ' ' ? 0 : (int)length, at,
                              character, out->strokes.count + 1);
        *LIST_PUSH(out->strokes) = stroke;
        at += length;
    }
    return true;
}

/* A ZX81 repeats its memory through the address space, so only the run can tell there. */
static size_t end_of_ram(const machine_model *model)
{
    return model->is_zx81 ? ADDRESS_SPACE : MIN(RAM_START + model->ram_size, ADDRESS_SPACE);
}

bool step_read_poke(const field_reader *in, const cJSON *address, const cJSON *value, act *out)
{
    if (!field_place(in, address, &out->where, nullptr) ||
        !field_count(in, value, 1, ADDRESS_SPACE))
        return false;
    FOR_EACH_FIELD (item, value) {
        int64_t byte = 0;
        if (!field_number(in, item, INT8_MIN, UINT8_MAX, &byte))
            return false;
        buffer_number(&out->bytes, (uint8_t)byte, 1);
    }
    const size_t first = out->where.address;
    const size_t end = end_of_ram(in->scope->model);
    if (first < RAM_START)
        return field_fail(in, address, "$%04zX is in ROM, which cannot be written", first);
    return first + out->bytes.size <= end ||
           field_fail(in, address, "$%04zX is past the end of the %s's RAM, at $%04zX",
                      MAX(first, end), in->scope->model->name, end - 1);
}

bool step_read_register(const field_reader *in, const cJSON *member, act *out)
{
    out->register_id = z80_register_find(member->string);
    if (out->register_id < 0) {
        suggestion nearest = suggest_for(member->string);
        for (int id = 0; id < z80_register_count(); id++)
            suggest_offer(&nearest, z80_register_name(id));
        return field_fail(in, member, "unknown register%s",
                          nearest.best ? suggest_phrase(&nearest).text
                                       : "; to write memory, use \"poke\"");
    }
    const int64_t most = z80_register_most(out->register_id);
    const int64_t least = most < UINT8_MAX ? 0 : -(most + 1) / 2;
    int64_t value = 0;
    if (!field_number(in, member, least, most, &value))
        return false;
    out->value = (uint32_t)(value < 0 ? value + most + 1 : value);
    return true;
}

static bool read_area(const field_reader *in, const cJSON *node, picture_area *out)
{
    enum { X, Y, WIDTH, HEIGHT, PARTS };
    int64_t part[PARTS];
    if (!cJSON_IsArray(node) || cJSON_GetArraySize(node) != PARTS)
        return field_fail(in, node, "must be a list of rectangles: [[x, y, width, height], ...]");
    const cJSON *item = node->child;
    for (size_t i = 0; i < PARTS; i++, item = item->next)
        if (!field_number(in, item, i >= WIDTH, UINT16_MAX, &part[i]))
            return false;
    if (part[X] + part[WIDTH] > PICTURE_WIDTH || part[Y] + part[HEIGHT] > PICTURE_HEIGHT)
        return field_fail(in, node, "the rectangle reaches outside the picture, which is %d by %d",
                          PICTURE_WIDTH, PICTURE_HEIGHT);
    if (part[WIDTH] == PICTURE_WIDTH && part[HEIGHT] == PICTURE_HEIGHT)
        return field_fail(in, node, "the rectangle leaves nothing of the picture to compare");
    *out = (picture_area){(uint16_t)part[X], (uint16_t)part[Y], (uint16_t)part[WIDTH],
                          (uint16_t)part[HEIGHT]};
    return true;
}

bool step_read_mask(const field_reader *in, const cJSON *node, act *out)
{
    if (!cJSON_IsArray(node))
        return field_fail_kind(in, node, "a list of rectangles");
    FOR_EACH_FIELD (item, node)
        if (!read_area(in, item, LIST_PUSH(out->mask)))
            return false;
    return true;
}
