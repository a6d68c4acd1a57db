/* A scenario and, after a form feed, the _base.json beside it: read, and compiled for each of its
   machines with the symbols of the Pong game. Its program is not built. */
#include <string.h>

#include "base/path.h"
#include "fuzz/fuzz.h"
#include "scenario/write.h"

static const char every_key[] =
    "{\"$schema\": \"s\", \"description\": \"\\u00e9\\n\", \"extends\": \"_base.json\",\n"
    " \"machine\": [\"48k\", \"128k\"], \"rom\": \"sinclair\", \"org\": \"$8000\",\n"
    " \"program\": [\"loader.bas\", {\"file\": \"03-ball.asm\", \"org\": 40000, \"defines\": "
    "{\"N\": 1}}],\n"
    " \"defines\": {\"FAST\": true}, \"start\": \"turn\", \"symbols\": [\"empty\"],\n"
    " \"watch\": [\"a\", {\"expr\": \"hl\", \"at\": \"turn\"}], \"always\": null,\n"
    " \"steps\": [{\"frame\": 1, \"press\": [\"caps\", \"1\"], \"for\": 2}, {\"type\": \"Hi!\"},\n"
    "  {\"poke\": \"ball_x\", \"value\": [1, 2]}, {\"set\": {\"hl\": \"turn+1\"}},\n"
    "  {\"until\": \"a == 1\", \"within\": 5}, {\"always\": \"sp > 0\"},\n"
    "  {\"budget\": \"turn\", \"tstates\": 1e3}, {\"trace\": \"t\", \"for\": 1},\n"
    "  {\"screen\": \"s\", \"mask\": [[0, 0, 8, 8]]}]}\n"
    "\f{\"defines\": {\"SLOW\": 2}, \"setup\": [{\"wait\": 1}]}";

static void add_with_base(seed_list *seeds, const char *path, const buffer *bytes)
{
    (void)path;
    buffer_puts(fuzz_add(seeds, bytes->data, bytes->size), "\f{\"machine\": \"48k\"}");
}

void fuzz_seeds(seed_list *seeds)
{
    fuzz_add_text(seeds, every_key);
    fuzz_each_file(seeds, "scenarios/pong/04-*.json", add_with_base);
}

static bool may_leave_the_folder(const char *text)
{
    return strstr(text, "..") || strstr(text, "\"/") || strstr(text, "\"\\\\") ||
           strstr(text, "\"\\/") || strstr(text, "\\u002") || strstr(text, "\\u005");
}

static bool compile(const scenario *file, diag *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < MAX(file->machines.count, 1); i++) {
        const expr_scope scope = {file->machines.count ? file->machines.items[i] : &model_zx81,
                                  fuzz_symbols()};
        script steps = {};
        ok = scenario_compile(&steps, file, &scope, err);
        script_free(&steps);
    }
    buffer text = {};
    write_build(&text, file, nullptr);
    buffer_free(&text);
    return ok;
}

static void copy_beside(seed_list *seeds, const char *path, const buffer *bytes)
{
    (void)seeds;
    fuzz_file(path_name(path), bytes->data, bytes->size);
}

/* The files that a scenario names must be there. */
static void furnish_folder(void)
{
    static bool furnished;
    if (!furnished)
        fuzz_each_file(nullptr, "scenarios/{pong/*.asm,pong/_match.json,*/loader.bas}",
                       copy_beside);
    furnished = true;
}

bool fuzz_one(const buffer *bytes)
{
    furnish_folder();
    if (may_leave_the_folder(buffer_text(bytes)))
        return false;
    reader text = reader_over(bytes->data, bytes->size);
    const reader base = fuzz_split(&text);
    fuzz_file("_base.json", base.data, base.size);
    scenario file = {};
    diag err = {{0}};
    const bool ok = scenario_read(&file, fuzz_file("game.json", text.data, text.size), &err) &&
                    compile(&file, &err);
    scenario_free(&file);
    return fuzz_outcome(ok, &err);
}
