#include "machine/keys.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/mem.h"
#include "base/suggest.h"

static const char *const names[KEY_COUNT] = {
    "CAPS",   "Z", "X", "C",     "V",         "A",        "S",        "D",      "F",
    "G",      "Q", "W", "E",     "R",         "T",        "1",        "2",      "3",
    "4",      "5", "0", "9",     "8",         "7",        "6",        "P",      "O",
    "I",      "U", "Y", "ENTER", "L",         "K",        "J",        "H",      "SPACE",
    "SYMBOL", "M", "N", "B",     "JOY_RIGHT", "JOY_LEFT", "JOY_DOWN", "JOY_UP", "JOY_FIRE",
};

#define SHIFTED(key) (KEY_BIT(KEY_SHIFT) | KEY_BIT(key))

static const struct {
    const char *name;
    key_set keys;
} aliases[] = {
    {"SHIFT", KEY_BIT(KEY_SHIFT)},
    {"CAPS", KEY_BIT(KEY_SHIFT)},
    {"CAPS_SHIFT", KEY_BIT(KEY_SHIFT)},
    {"NEWLINE", KEY_BIT(KEY_ENTER)},
    {"RETURN", KEY_BIT(KEY_ENTER)},
    {"LEFT", SHIFTED(19)},
    {"DOWN", SHIFTED(24)},
    {"UP", SHIFTED(23)},
    {"RIGHT", SHIFTED(22)},
    {"DELETE", SHIFTED(20)},
};

/* By key: the character that it gives alone, and with the shift for symbols. ~ stands for none. */
enum { NO_CHARACTER = '~', POUND_SIGN = 0xA3 };
static const char plain[] = "~zxcvasdfgqwert1234509876poiuy\nlkjh ~mnb";
static const char spectrum_symbols[] = "~:\xA3?/~~~~~~~~<>!@#$%_)('&\";~~~~=+-^~~.,*";
static const char zx81_symbols[] = "~:;?/~~~~~~~~~~~~~~~~~~~~\")($~~=+-~\xA3,><*";

const char *keys_name(const machine_model *model, unsigned key)
{
    if (model->is_zx81 && key == KEY_SHIFT)
        return "SHIFT";
    return model->is_zx81 && key == KEY_SYMBOL ? "." : names[key];
}

bool keys_find(const machine_model *model, const char *name, key_set *key, diag *err)
{
    suggestion nearest = suggest_for(name);
    *key = 0;
    for (unsigned i = 0; i < KEY_COUNT; i++) {
        if (strcasecmp(name, keys_name(model, i)) == 0)
            *key = KEY_BIT(i);
        suggest_offer(&nearest, keys_name(model, i));
    }
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        if (strcasecmp(name, aliases[i].name) == 0)
            *key = aliases[i].keys;
        suggest_offer(&nearest, aliases[i].name);
    }
    if (model->is_zx81 && (*key >> KEY_JOYSTICK || strcasecmp(name, "SYMBOL") == 0))
        return diag_fail(err, "a ZX81 has no key \"%s\"", name);
    if (*key)
        return true;
    if (nearest.best)
        return diag_fail(err, "unknown key \"%s\"%s", name, suggest_phrase(&nearest).text);
    return diag_fail(err,
                     "unknown key \"%s\"; keys are letters, digits, ENTER, SPACE, CAPS, "
                     "SYMBOL, JOY_LEFT, JOY_FIRE and the like, and several make a list",
                     name);
}

bool keys_parse(const machine_model *model, const char *text, key_set *keys, diag *err)
{
    static const char separators[] = "+, \t";
    bool ok = true;
    *keys = 0;
    while (ok && *(text += strspn(text, separators))) {
        char *name = mem_copy(text, strcspn(text, separators));
        key_set key;
        ok = keys_find(model, name, &key, err);
        *keys |= key;
        text += strlen(name);
        free(name);
    }
    return ok && (*keys || diag_fail(err, "a key's name is missing"));
}

void keys_describe(buffer *out, const machine_model *model, key_set keys)
{
    const char *separator = "";
    for (unsigned key = 0; key < KEY_COUNT; key++) {
        if (keys & KEY_BIT(key)) {
            buffer_printf(out, "%s%s", separator, keys_name(model, key));
            separator = "+";
        }
    }
    if (!keys)
        buffer_puts(out, "none");
}

key_set keys_for_character(const machine_model *model, uint32_t character)
{
    if (character == 0 || character == NO_CHARACTER || (character > 127 && character != POUND_SIGN))
        return 0;
    if (model->is_zx81 && character == '.')
        return KEY_BIT(KEY_SYMBOL);
    const char *found = strchr(plain, tolower((int)character));
    if (found) {
        const bool capital = !model->is_zx81 && isupper((int)character);
        return KEY_BIT(found - plain) | (capital ? KEY_BIT(KEY_SHIFT) : 0);
    }
    const char *symbols = model->is_zx81 ? zx81_symbols : spectrum_symbols;
    found = strchr(symbols, (int)character);
    return found ? KEY_BIT(found - symbols) | KEY_BIT(model->is_zx81 ? KEY_SHIFT : KEY_SYMBOL) : 0;
}
