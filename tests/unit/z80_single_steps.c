/* The first 50 cases of each opcode in SingleStepTests: registers, memory, and the address, data
   and pins in every T-state. */
#include <cjson/cJSON.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

#include "base/buffer.h"
#include "support/bare_z80.h"
#include "support/check.h"

static const struct {
    const char *key, *name;
} registers[] = {
    {"pc", "PC"},     {"sp", "SP"},     {"a", "A"},     {"b", "B"},       {"c", "C"},
    {"d", "D"},       {"e", "E"},       {"f", "F"},     {"h", "H"},       {"l", "L"},
    {"i", "I"},       {"r", "R"},       {"ix", "IX"},   {"iy", "IY"},     {"af_", "AF'"},
    {"bc_", "BC'"},   {"de_", "DE'"},   {"hl_", "HL'"}, {"wz", "MEMPTR"}, {"im", "IM"},
    {"iff1", "IFF1"}, {"iff2", "IFF2"},
};

static const cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static unsigned number(const cJSON *object, const char *key)
{
    return (unsigned)member(object, key)->valueint;
}

static void set_up(bare_z80 *z80, const cJSON *test)
{
    const cJSON *initial = member(test, "initial");
    const cJSON *ports = member(test, "ports");
    z80->cpu = (z80_regs){.flags_fresh = number(initial, "q"),
                          .after_ei = number(initial, "ei"),
                          .after_ld_ir = number(initial, "p")};
    for (size_t i = 0; i < COUNT_OF(registers); i++)
        z80_register_set(&z80->cpu, z80_register_find(registers[i].name),
                         number(initial, registers[i].key));
    for (const cJSON *byte = member(initial, "ram")->child; byte; byte = byte->next)
        z80->memory[byte->child->valueint] = (uint8_t)byte->child->next->valueint;
    z80->port_value = ports ? ports->child->child->next->valueint : -1;
    z80->tstate = z80->fetches = 0;
    z80->cycles.count = 0;
}

/* The cases keep Q across a DD or FD prefix, where hardware clears it: flags 5 and 3 then differ.
 */
static unsigned doubtful_flags(const char *name)
{
    const bool prefixed = strncmp(name, "DD ", 3) == 0 || strncmp(name, "FD ", 3) == 0;
    const bool sets_carry = strncmp(name + 3, "37 ", 3) == 0 || strncmp(name + 3, "3F ", 3) == 0;
    return prefixed && sets_carry ? Z80_FLAG_5 | Z80_FLAG_3 : 0;
}

static const char *wrong_state(const bare_z80 *z80, const cJSON *final, unsigned doubtful)
{
    const z80_regs *cpu = &z80->cpu;
    for (size_t i = 0; i < COUNT_OF(registers); i++) {
        const unsigned differing = z80_register_get(cpu, z80_register_find(registers[i].name)) ^
                                   number(final, registers[i].key);
        if (differing & ~(strcmp(registers[i].key, "f") == 0 ? doubtful : 0))
            return registers[i].key;
    }
    if (((cpu->flags_fresh ? cpu->pair[Z80_AF] & 0xFFU : 0) ^ number(final, "q")) & ~doubtful)
        return "q";
    if (cpu->after_ei != number(final, "ei") || cpu->after_ld_ir != number(final, "p"))
        return "ei or p";
    for (const cJSON *byte = member(final, "ram")->child; byte; byte = byte->next)
        if (z80->memory[byte->child->valueint] != byte->child->next->valueint)
            return "ram";
    return nullptr;
}

/* By kind of cycle: each T-state's pins, and the T-state that shows the data. */
static const struct {
    const char *pins[5];
    int data_at;
} shapes[] = {
    [CYCLE_FETCH] = {{"----", "r-m-", "----", "----"}, 2},
    [CYCLE_READ] = {{"----", "r-m-", "----"}, 2},
    [CYCLE_WRITE] = {{"----", "-wm-", "----"}, 1},
    [CYCLE_IDLE] = {{"----"}, -1},
    [CYCLE_IDLE_REFRESH] = {{"----"}, -1},
    [CYCLE_IN] = {{"----", "----", "r--i", "----"}, 3},
    [CYCLE_OUT] = {{"----", "----", "-w-i", "----"}, 2},
};

static bool cycles_match(const bare_z80 *z80, const cJSON *expected)
{
    const cJSON *tstate = expected->child;
    for (size_t i = 0; i < z80->cycles.count; i++) {
        const bus_cycle *cycle = &z80->cycles.items[i];
        for (int t = 0; shapes[cycle->kind].pins[t]; t++, tstate = tstate->next) {
            if (!tstate)
                return false;
            const cJSON *data = tstate->child->next;
            const int address =
                cycle->kind == CYCLE_FETCH && t >= 2 ? cycle->refresh : cycle->address;
            /* In internal T-states the cases show R before its increment, and Fuse after it. */
            const int certain = cycle->kind == CYCLE_IDLE_REFRESH ? 0xFF80 : 0xFFFF;
            if (((address ^ tstate->child->valueint) & certain) ||
                strcmp(data->next->valuestring, shapes[cycle->kind].pins[t]) != 0 ||
                (t == shapes[cycle->kind].data_at && data->valueint != cycle->value))
                return false;
        }
    }
    return tstate == nullptr;
}

static void every_case_matches(void)
{
    char *path = conformance_path("singlestep-z80-first50.jsonl.gz");
    gzFile file = gzopen(path, "rb");
    free(path);
    REQUIRE(file);
    bare_z80 *z80 = mem_alloc(sizeof *z80);
    size_t count = 0;
    size_t failed = 0;
    for (char line[8192]; gzgets(file, line, sizeof line); count++) {
        cJSON *test = cJSON_Parse(line);
        const char *name = member(test, "name")->valuestring;
        set_up(z80, test);
        bare_z80_run(z80, 1);
        const char *wrong = wrong_state(z80, member(test, "final"), doubtful_flags(name));
        if (!wrong && !cycles_match(z80, member(test, "cycles")))
            wrong = "cycles";
        if (wrong && failed++ < 20)
            printf("%s: wrong %s\n", name, wrong);
        cJSON_Delete(test);
    }
    CHECK_EQ(failed, 0);
    CHECK_EQ(count, 80200);
    gzclose(file);
    LIST_FREE(z80->cycles);
    free(z80);
}

TEST_MAIN(TEST(every_case_matches))
