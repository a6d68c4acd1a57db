#include "scenario/field.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/suggest.h"
#include "base/utf8.h"
#include "scenario/json_syntax.h"

static const double largest_exact_number = 9007199254740992.0; /* 2 to the 53rd */

scenario_origin field_origin(const field_reader *in, const cJSON *node)
{
    return (scenario_origin){.file = in->file->path,
                             .line = json_line(in->file, json_source(in->file, node)),
                             .step = in->step,
                             .in_setup = in->in_setup};
}

void field_locate(const field_reader *in, const cJSON *node)
{
    if (in->step)
        diag_add_context(in->err, "%s %u", origin_step_word(in->in_setup), in->step);
    diag_add_context(in->err, "%s:%u", in->file->path, field_origin(in, node).line);
}

const char *field_kind_name(const cJSON *node)
{
    if (cJSON_IsBool(node))
        return cJSON_IsTrue(node) ? "true" : "false";
    if (cJSON_IsNumber(node))
        return "a number";
    if (cJSON_IsString(node))
        return "text in quotes";
    if (cJSON_IsArray(node))
        return "a list";
    return cJSON_IsObject(node) ? "an object" : "null";
}

static bool fail_unknown_key(const field_reader *in, const cJSON *member, const char *const *keys,
                             size_t count)
{
    const char *key = member->string;
    suggestion nearest = suggest_for(key);
    buffer advice = {};
    for (size_t i = 0; i < count; i++) {
        suggest_offer(&nearest, keys[i]);
        buffer_printf(&advice, "%s%s", i ? ", " : "; the keys here are ", keys[i]);
    }
    if (nearest.best) {
        buffer_truncate(&advice, 0);
        buffer_printf(&advice, "%s%s", nearest.distance ? "" : ": keys are in lower case",
                      suggest_phrase(&nearest).text);
    }
    diag_set(in->err, "unknown key \"%.*s\"%s", utf8_fit(key, LIMIT_NAME_LENGTH), key,
             buffer_text(&advice));
    buffer_free(&advice);
    field_locate(in, member);
    return false;
}

bool field_members(const field_reader *in, const cJSON *object, const char *const *keys,
                   size_t count, const cJSON **found)
{
    memset(found, 0, count * sizeof *found);
    for (const cJSON *member = object->child; member; member = member->next) {
        size_t index = 0;
        while (index < count && strcmp(member->string, keys[index]) != 0)
            index++;
        if (index == count)
            return fail_unknown_key(in, member, keys, count);
        found[index] = member;
    }
    return true;
}

bool field_count(const field_reader *in, const cJSON *node, size_t fewest, size_t most)
{
    const size_t count = cJSON_IsArray(node) ? (size_t)cJSON_GetArraySize(node) : 1;
    if (count < fewest)
        return field_fail(in, node, "the list is empty");
    return count <= most ||
           field_fail(in, node, "%zu items are more than the limit of %zu", count, most);
}

static bool whole_number(const field_reader *in, const cJSON *node, int64_t *out)
{
    const double value = node->valuedouble;
    if (fabs(value) > largest_exact_number)
        return field_fail(in, node, "the number is too large");
    *out = (int64_t)value;
    return (double)*out == value || field_fail(in, node, "must be a whole number, not %g", value);
}

char *field_text(const field_reader *in, const cJSON *node)
{
    int64_t value = 0;
    if (cJSON_IsString(node))
        return mem_string(node->valuestring);
    if (cJSON_IsNumber(node) ? whole_number(in, node, &value) : field_fail_kind(in, node, "text"))
        return mem_format("%" PRId64, value);
    return nullptr;
}

/* "games\test.tap" is good JSON for a name with a tab in it, which nobody means. */
static bool check_path(const field_reader *in, const cJSON *node)
{
    if (!cJSON_IsString(node))
        return field_fail_kind(in, node, "a path in quotes");
    const char *path = node->valuestring;
    if (!*path)
        return field_fail(in, node, "the path is empty");
    if (strpbrk(path, "\b\f\n\r\t")) {
        const char *escape = strchr(json_source(in->file, node), '\\');
        while (escape && strchr("\\/\"", escape[1]))
            escape = strchr(escape + 2, '\\');
        if (escape)
            return json_fail(in->file, escape, in->err,
                             "an unescaped backslash: JSON reads %.2s as a control character; %s",
                             escape, JSON_BACKSLASH_ADVICE);
    }
    if (isalpha((unsigned char)path[0]) && path[1] == ':' && path[2] && strchr("\\/", path[2]))
        return field_fail(
            in, node, "%.2s is a Windows drive; give the path from the scenario's folder", path);
    return true;
}

char *field_path(const field_reader *in, const cJSON *node)
{
    return check_path(in, node) ? path_beside(in->file->path, node->valuestring) : nullptr;
}

char *field_existing_path(const field_reader *in, const cJSON *node)
{
    char *path = field_path(in, node);
    if (!path || file_exists(path))
        return path;
    char *folder = path_folder(path);
    string_list names = {};
    suggestion nearest = suggest_for(path_name(path));
    file_list(folder, &names, in->err);
    for (size_t i = 0; i < names.count; i++)
        suggest_offer(&nearest, names.items[i]);
    (void)field_fail(in, node, "%s: no such file%s%s", path,
                     nearest.best && !nearest.distance ? " (upper and lower case differ here)" : "",
                     suggest_phrase(&nearest).text);
    string_list_free(&names);
    free(folder);
    free(path);
    return nullptr;
}

bool field_number(const field_reader *in, const cJSON *node, int64_t least, int64_t most,
                  int64_t *out)
{
    if (cJSON_IsString(node)) {
        if (!expr_constant(node->valuestring, in->scope, out, in->err))
            return field_blame(in, node);
    } else if (!cJSON_IsNumber(node)) {
        return field_fail_kind(in, node, "a number");
    } else if (!whole_number(in, node, out)) {
        return false;
    }
    return (*out >= least && *out <= most) ||
           field_fail(in, node, "%" PRId64 " is outside the limits of %" PRId64 " to %" PRId64,
                      *out, least, most);
}

bool field_place(const field_reader *in, const cJSON *node, place *out, char **text)
{
    if (!cJSON_IsString(node) && !cJSON_IsNumber(node))
        return field_fail_kind(in, node, "an address");
    char *written = field_text(in, node);
    const bool ok =
        written && (expr_place(written, in->scope, out, in->err) || field_blame(in, node));
    if (text)
        *text = written;
    else
        free(written);
    return ok;
}

bool field_check(const field_reader *in, const cJSON *node, expr **out)
{
    if (!cJSON_IsString(node))
        return field_fail_kind(in, node, "an expression in quotes");
    *out = expr_compile_check(node->valuestring, in->scope, in->err);
    return *out || field_blame(in, node);
}

static bool read_probe(const field_reader *in, const cJSON *node, probe *out)
{
    enum { EXPR, AT, KEYS };
    static const char *const keys[KEYS] = {"expr", "at"};
    const cJSON *found[KEYS] = {[EXPR] = node};
    out->origin = field_origin(in, node);
    out->at = place_at(0);
    if (cJSON_IsObject(node) && !field_members(in, node, keys, KEYS, found))
        return false;
    if (!found[EXPR])
        return field_fail(in, node, "the entry has no \"expr\"");
    return field_check(in, found[EXPR], &out->value) &&
           (!found[AT] || field_place(in, found[AT], &out->at, &out->at_text));
}

bool field_probes(const field_reader *in, const cJSON *node, probe_list *out)
{
    FOR_EACH_FIELD (item, node)
        if (!read_probe(in, item, LIST_PUSH(*out)))
            return false;
    return true;
}

void probe_list_free(probe_list *probes)
{
    for (size_t i = 0; i < probes->count; i++) {
        expr_free(probes->items[i].value);
        free(probes->items[i].at_text);
    }
    LIST_FREE(*probes);
}
