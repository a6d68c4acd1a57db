/* What the debugger's commands share. */
#ifndef ZXGOLD_DEBUG_SESSION_H
#define ZXGOLD_DEBUG_SESSION_H

#include "debug/debugger.h"
#include "debug/hunt.h"
#include "debug/stepping.h"
#include "golden/recording.h"
#include "scenario/play.h"

/* A breakpoint or watch as it was typed, so that it can be found again in the other build. */
typedef struct {
    unsigned number;
    char *where, *condition; /* the second may be nullptr */
    place first_place;       /* which stands for an address that depended on the machine */
    uint32_t size;
} point_request;

struct debugger {
    staging stage;
    playthrough played; /* `presses` follows the user's changes */
    size_t kept_acts;   /* those that the changes have left */
    bool edited;
    uint32_t edited_frame;

    recording golden;
    track current, accepted;
    track *shown;

    LIST(point_request) requests;
    unsigned points_made;
    point_list points; /* the requests that mean something in the build shown */

    /* Of the command that is running. */
    debug_terminal terminal;
    buffer *out;
    diag *err;
};

/* A command gets the rest of its line, trimmed, and may write to it. False for a mistake. */
typedef bool debug_verb(debugger *self, char *text);
typedef bool debug_order(debugger *self); /* one that takes no text */

/* commands_move.c */
debug_verb command_next, command_back, command_goto, command_step, command_rstep;
debug_order command_over, command_finish, command_continue, command_rcontinue;

/* commands_points.c */
debug_verb command_break, command_watch, command_delete;
debug_order command_points;
void points_resolve(debugger *self); /* for the build shown */
void points_free(debugger *self);

/* commands_look.c */
debug_verb command_print, command_memory, command_disassemble, command_source, command_history,
    command_who;
debug_order command_registers, command_stack, command_where;

/* commands_screen.c */
debug_verb command_screen;

/* commands_change.c */
debug_verb command_press, command_save, command_switch;

/* words.c: reading a command's text. */
char *words_trim(char *text);
char *words_take(char **text); /* cuts off the first word */

/* Cuts the text at a word such as "if", and gives what follows; nullptr if it is not there. */
char *words_split(char *text, const char *keyword);

/* Cuts off a count at the end, as in "score 2" or "score for 2"; gives "" if there is none. */
const char *words_cut_count(char *text);

/* A file's name, without any quotes around it. */
char *words_unquote(char *text);

bool words_value(const debugger *self, const char *text, int64_t *value);

/* Leaves *value alone if the text is empty. */
bool words_count(const debugger *self, const char *text, int64_t least, int64_t most,
                 int64_t *value);

/* An expression or FILE:LINE. `is_fixed` may be nullptr; it tells whether the machine had no say.
 */
bool words_place(const debugger *self, const char *text, place *out, bool *is_fixed);

/* show.c */
void show_moment(const debugger *self, moment when);
void show_place(const debugger *self, place where, bool with_line);
void show_position(const debugger *self);

/* One line, and gives the instruction's length. */
unsigned show_instruction(const debugger *self, const machine *m, place where, const char *margin);
void show_callers(const debugger *self, const machine *m);

/* Lines `first` to `last` of a source file, with an arrow at `marked`. */
bool show_source(const debugger *self, const source_line *marked, uint32_t first, uint32_t last);

/* Says why a move ended early, and where the user is. */
bool show_move(const debugger *self, move_end end);

#endif
