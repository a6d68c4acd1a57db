/* The keyboard and the Kempston joystick. */
#ifndef ZXGOLD_MACHINE_KEYS_H
#define ZXGOLD_MACHINE_KEYS_H

#include "base/buffer.h"
#include "base/diag.h"
#include "machine/model.h"

/* The keys that are down. Bit 5 * ROW + COLUMN is a key of the matrix, where ROW 0 is the half-row
   that A8 selects; the joystick follows, in the order of its port's bits. */
typedef uint64_t key_set;

enum { KEYS_PER_ROW = 5, KEY_ROWS = 8, KEY_JOYSTICK = 40, KEY_COUNT = 45 };
enum { KEY_SHIFT = 0, KEY_ENTER = 30, KEY_SYMBOL = 36 };

#define KEY_BIT(key) ((key_set)1 << (key))

/* A key's name, ignoring case. The error suggests the nearest, or says that the model lacks it. */
bool keys_find(const machine_model *model, const char *name, key_set *key, diag *err);

/* Keys that are down together, such as "O+SPACE" or "o space". */
bool keys_parse(const machine_model *model, const char *text, key_set *keys, diag *err);

const char *keys_name(const machine_model *model, unsigned key);
void keys_describe(buffer *out, const machine_model *model, key_set keys); /* "A+O", or "none" */

/* The keys that type a Unicode character on this model; 0 if no one stroke does. */
key_set keys_for_character(const machine_model *model, uint32_t character);

/* Bit n for half-row n, and then one for the joystick. */
typedef uint32_t key_rows;
enum { ROW_JOYSTICK = 1 << 8 };

/* The half-rows that a port address selects. */
static inline key_rows keys_rows_selected(unsigned port)
{
    return ~port >> 8 & 0xFF;
}

static inline key_set keys_in_rows(key_rows rows)
{
    /* The multiplier copies bit n of a nibble to bit 5n, among others that the mask drops. */
    const key_set near = (rows & 0x0F) * 0x1111 & 0x8421;
    const key_set far = (rows >> 4 & 0x0F) * 0x1111 & 0x8421;
    const key_set joystick = rows & ROW_JOYSTICK ? KEY_BIT(KEY_JOYSTICK) : 0;
    return (near | far << 4 * KEYS_PER_ROW | joystick) * 0x1F;
}

/* Bits 0 to 4 of a keyboard read, given the selected keys that are down: 0 in their columns. */
static inline uint8_t keys_columns(key_set down)
{
    down |= down >> 4 * KEYS_PER_ROW;
    down |= down >> 2 * KEYS_PER_ROW;
    down |= down >> KEYS_PER_ROW;
    return (uint8_t)(~down & 0x1F);
}

#endif
