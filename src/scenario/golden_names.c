#include "scenario/golden_names.h"

#include <ctype.h>
#include <search.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "base/limits.h"
#include "base/utf8.h"

typedef struct {
    scenario_origin origin;
    wchar_t folded[];
} used_name;

/* Windows keeps these for devices, whatever the extension. */
static bool is_device_name(const char *name)
{
    static const char *const plain[] = {"CON", "PRN", "AUX", "NUL"};
    size_t stem = strcspn(name, ".");
    while (stem && name[stem - 1] == ' ')
        stem--;
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        if (stem == 3 && strncasecmp(name, plain[i], 3) == 0)
            return true;
    return stem == 4 && isdigit((unsigned char)name[3]) &&
           (strncasecmp(name, "COM", 3) == 0 || strncasecmp(name, "LPT", 3) == 0);
}

static bool check_name(const char *name, diag *err)
{
    const size_t length = strlen(name);
    if (!length)
        return diag_fail(err, "the name is empty");
    if (length > LIMIT_NAME_LENGTH)
        return diag_fail(err, "the name is longer than the limit of %d bytes", LIMIT_NAME_LENGTH);
    for (const char *at = name; *at; at++)
        if (iscntrl((unsigned char)*at))
            return diag_fail(err, "a name cannot hold a control character or a lone backslash");
    if (strpbrk(name, "/\\"))
        return diag_fail(err, "\"%s\" is a path; a name cannot hold / or \\", name);
    if (strpbrk(name, "<>:\"|?*"))
        return diag_fail(err, "\"%s\" cannot name a file on Windows, which forbids < > : \" | ? *",
                         name);
    if (strchr(". ", name[0]) || strchr(". ", name[length - 1]))
        return diag_fail(err, "\"%s\" cannot name a file: it starts or ends with a dot or a space",
                         name);
    return !is_device_name(name) ||
           diag_fail(err, "\"%s\" cannot name a file on Windows, where it is a device", name);
}

static wchar_t fold_case(golden_names *names, uint32_t character)
{
    if (character <= INT8_MAX)
        return (wchar_t)toupper((int)character);
    if (!names->unicode)
        names->unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    return (wchar_t)(names->unicode ? towupper_l(character, names->unicode) : character);
}

static int by_folded_name(const void *left, const void *right)
{
    return wcscmp(((const used_name *)left)->folded, ((const used_name *)right)->folded);
}

bool golden_names_add(golden_names *names, const char *name, scenario_origin origin, diag *err)
{
    if (!check_name(name, err))
        return false;
    used_name *added = mem_alloc(sizeof *added + (strlen(name) + 1) * sizeof(wchar_t));
    added->origin = origin;
    wchar_t *folded = added->folded;
    for (const char *at = name; *at;) {
        uint32_t character = 0;
        const size_t length = utf8_decode(at, &character);
        at += MAX(length, 1);
        *folded++ = fold_case(names, character);
    }
    used_name *const *found = tsearch(added, &names->tree, by_folded_name);
    if (found && *found == added)
        return true;
    free(added);
    if (!found)
        return diag_fail(err, "out of memory");
    const scenario_origin first = (*found)->origin;
    return diag_fail(
        err, "step %u (%s:%u) already uses the name \"%s\"; names must differ in more than case",
        first.step, first.file, first.line, name);
}

void golden_names_free(golden_names *names)
{
    tdestroy(names->tree, free);
    if (names->unicode)
        freelocale(names->unicode);
    *names = (golden_names){};
}
