#include <string.h>

#include "base/suggest.h"
#include "debug/session.h"

typedef struct {
    const char *name, *short_name;
    const char *operands; /* "" if it takes none */
    const char *help;
    debug_verb *run;
    debug_order *run_bare; /* with neither, it quits */
    bool moves;
} command_entry;

static debug_verb command_help;

static const command_entry commands[] = {
    {"next", "n", "[N]", "Forwards by N frames", .run = command_next, .moves = true},
    {"back", nullptr, "[N]", "Backwards by N frames", .run = command_back, .moves = true},
    {"goto", "g", "FRAME[:TSTATE]", "To a frame, a moment, or \"end\"", .run = command_goto},
    {"step", "s", "[N]", "Forwards by N instructions", .run = command_step, .moves = true},
    {"rstep", "rs", "[N]", "Backwards by N instructions", .run = command_rstep, .moves = true},
    {"over", "o", "", "One instruction, with all that it calls", .run_bare = command_over,
     .moves = true},
    {"finish", "f", "", "Until this routine returns", .run_bare = command_finish, .moves = true},
    {"continue", "c", "", "To the next breakpoint, watch or failure", .run_bare = command_continue,
     .moves = true},
    {"rcontinue", "rc", "", "Back to the one before", .run_bare = command_rcontinue, .moves = true},
    {"break", "b", "ADDR [if EXPR]", "Stop at an address or a FILE:LINE", .run = command_break},
    {"watch", "w", "ADDR [N] [if EXPR]", "Stop at a write to N bytes", .run = command_watch},
    {"points", "info", "", "List the breakpoints and watches", .run_bare = command_points},
    {"delete", "d", "NUMBER|all", "Remove a breakpoint or watch", .run = command_delete},
    {"print", "p", "EXPR", "The value of an expression", .run = command_print},
    {"registers", "regs", "", "The registers and flags", .run_bare = command_registers},
    {"memory", "x", "ADDR [N]", "N bytes of memory", .run = command_memory},
    {"disassemble", "dis", "[ADDR [N]]", "N instructions, with source", .run = command_disassemble},
    {"source", "list", "[ADDR]", "The source around an address", .run = command_source},
    {"stack", "bt", "", "The calls that have not returned", .run_bare = command_stack},
    {"history", "trace", "[N]", "The last N instructions that ran", .run = command_history},
    {"where", nullptr, "", "The frame, the instruction and the keys down",
     .run_bare = command_where},
    {"who", nullptr, "ADDR", "What last wrote it; also \"pixel X Y\", \"attr ROW COL\"",
     .run = command_who},
    {"screen", nullptr, "[text|beam] [FILE]", "Draw the screen here, or as a PNG",
     .run = command_screen},
    {"press", nullptr, "KEYS|none [for N]", "Replace the input from here on", .run = command_press},
    {"save", nullptr, "FILE", "The run up to here as .json, or the machine as .szx",
     .run = command_save},
    {"switch", nullptr, "[accepted|current]", "The other build, at the same frame",
     .run = command_switch},
    {"help", "?", "[COMMAND]", "This list", .run = command_help},
    {"quit", "q", "", "Leave", .run = nullptr},
};

const char *debugger_command_name(size_t index)
{
    return index < COUNT_OF(commands) ? commands[index].name : nullptr;
}

/* By its name, its short name, or a start that no other has. */
static const command_entry *find_command(const char *name, diag *err)
{
    const command_entry *begun = nullptr;
    size_t beginners = 0;
    suggestion nearest = suggest_for(name);
    for (const command_entry *entry = commands; entry < commands + COUNT_OF(commands); entry++) {
        if (strcasecmp(name, entry->name) == 0 ||
            (entry->short_name && strcasecmp(name, entry->short_name) == 0))
            return entry;
        if (strncasecmp(name, entry->name, strlen(name)) == 0 && !beginners++)
            begun = entry;
        suggest_offer(&nearest, entry->name);
    }
    if (beginners == 1)
        return begun;
    if (begun)
        nearest.best = begun->name;
    diag_set(err, "unknown command \"%.100s\"%s", name,
             nearest.best ? suggest_phrase(&nearest).text : "; \"help\" lists them");
    return nullptr;
}

static void put_help(buffer *out, const command_entry *entry)
{
    enum { USAGE_COLUMNS = 26 };
    buffer_printf(out, "%-6s%s %-*s%s\n", entry->short_name ? entry->short_name : "", entry->name,
                  (int)(USAGE_COLUMNS - strlen(entry->name)), entry->operands, entry->help);
}

static bool command_help(debugger *self, char *text)
{
    if (*text) {
        const command_entry *entry = find_command(words_take(&text), self->err);
        if (entry)
            put_help(self->out, entry);
        return entry;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        put_help(self->out, &commands[i]);
    buffer_puts(self->out, "\nADDR and EXPR are expressions, such as ix + 1 or peek(lives) == 0.\n"
                           "An empty line repeats a move, and Ctrl-C stops a long one.\n");
    return true;
}

static debug_outcome obey(debugger *self, char *text)
{
    const command_entry *entry = find_command(words_take(&text), self->err);
    if (!entry)
        return DEBUG_MISTAKE;
    const bool needs_text = *entry->operands && *entry->operands != '[';
    if (*text ? !*entry->operands : needs_text) {
        diag_set(self->err, "usage: %s%s%s", entry->name, needs_text ? " " : "", entry->operands);
        return DEBUG_MISTAKE;
    }
    if (!entry->run && !entry->run_bare)
        return DEBUG_QUIT;
    if (entry->run ? entry->run(self, text) : entry->run_bare(self))
        return entry->moves ? DEBUG_MOVED : DEBUG_DONE;
    diag_add_context(self->err, "%s", entry->name);
    return DEBUG_MISTAKE;
}

debug_outcome debugger_command(debugger *self, const char *line, debug_terminal terminal,
                               buffer *out, diag *err)
{
    self->terminal = terminal;
    self->out = out;
    self->err = err;
    char *copy = mem_string(line);
    char *text = words_trim(copy);
    const debug_outcome outcome = *text && *text != '#' ? obey(self, text) : DEBUG_DONE;
    free(copy);
    return outcome;
}

static void on_launch(void *context, machine *m)
{
    timeline_open(context, m, TIMELINE_ROOM);
}

static void on_stop(void *context, machine *m, unsigned stop)
{
    timeline_record(context, m, stop);
}

debugger *debugger_open(const scenario *file, const volatile sig_atomic_t *interrupted, diag *err)
{
    debugger *self = mem_alloc(sizeof *self);
    track *current = self->shown = &self->current;
    const play_options options = {
        .on_launch = on_launch, .on_stop = on_stop, .context = &current->line};
    if (!stage_prepare(&self->stage, file, 0, err) ||
        !play(&self->played, &self->stage, &options, err) ||
        !track_open(current, &self->stage.run, interrupted, err)) {
        debugger_close(self);
        return nullptr;
    }
    self->kept_acts = self->played.acts.count;
    current->failures = self->played.findings;
    current->watcher = self->played.watcher;
    current->watcher.excused |= self->played.m->state.events;
    self->played.findings = (finding_list){};
    self->played.watcher = (monitor){};
    return self;
}

void debugger_close(debugger *self)
{
    if (!self)
        return;
    points_free(self);
    track_close(&self->current);
    track_close(&self->accepted);
    recording_free(&self->golden);
    playthrough_free(&self->played);
    stage_free(&self->stage);
    free(self);
}

void debugger_greet(const debugger *self, buffer *out)
{
    const take *run = &self->stage.run;
    const finding_list *failures = &self->current.failures;
    buffer_printf(out, "%s on the %s", self->stage.file->path, run->model->name);
    if (self->stage.file->document)
        buffer_printf(out, ", up to frame %u", run->end.frame);
    if (failures->count)
        buffer_printf(out, "; it fails in frame %u, and \"continue\" goes there",
                      failures->items[0].frame);
    buffer_puts(out, "\n");
}

const machine *debugger_machine(const debugger *self)
{
    return self->shown->view.m;
}
