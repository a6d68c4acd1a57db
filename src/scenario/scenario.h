/* A scenario file, read and checked in two stages: first what says how to build the program, and
   then, once a machine is chosen and the symbols are known, the steps. */
#ifndef ZXGOLD_SCENARIO_SCENARIO_H
#define ZXGOLD_SCENARIO_SCENARIO_H

#include "expr/expr.h"
#include "program/program.h"

/* Where something was written, for messages and CI annotations. */
typedef struct {
    const char *file; /* the scenario or a base of it; lives as long as the scenario */
    uint32_t line;
    uint32_t step; /* from 1 within its list; 0 for what is not a step */
    bool in_setup;
} scenario_origin;

/* What messages call it, before its number. */
static inline const char *origin_step_word(bool in_setup)
{
    return in_setup ? "setup step" : "step";
}

typedef struct scenario_document scenario_document;

typedef struct {
    char *path;
    char *description;                    /* or nullptr */
    LIST(const machine_model *) machines; /* empty if the file names none */
    char *rom;                            /* as firmware_load takes it */
    program_recipe recipe;
    string_list symbol_files;
    bool build_adjusted;         /* the three above are no longer as the file has them */
    scenario_document *document; /* the rest, for scenario_compile; nullptr for a bare program */
} scenario;

/* Follows `extends`. Paths in the result can be opened as they are. */
bool scenario_read(scenario *out, const char *path, diag *err);
void scenario_free(scenario *file);

/* A `watch` or `always` entry. */
typedef struct {
    expr *value;
    char *at_text; /* as written; nullptr if it is taken at the end of each frame */
    place at;
    scenario_origin origin;
} probe;

typedef LIST(probe) probe_list;

/* A step with "frame" beside another key becomes an ACT_FRAME and then that act. */
typedef enum {
    ACT_FRAME,  /* frames: the frame to run to */
    ACT_WAIT,   /* frames */
    ACT_UNTIL,  /* condition; frames: within */
    ACT_REACH,  /* where, text; frames: within */
    ACT_PRESS,  /* keys; frames */
    ACT_TYPE,   /* strokes, text */
    ACT_POKE,   /* where, bytes */
    ACT_SET,    /* register_id, value: one act for each register */
    ACT_EXPECT, /* condition */
    ACT_ALWAYS, /* probes */
    ACT_BUDGET, /* where, text; value: T-states */
    ACT_SCREEN, /* text: the name; now, mask */
    ACT_TRACE,  /* text: the name; frames */
    ACT_SOUND,  /* text: the name; frames */
} act_kind;

typedef LIST(picture_area) picture_mask;

typedef struct {
    act_kind kind;
    scenario_origin origin;
    char *text;
    uint32_t frames;
    expr *condition;
    place where;
    key_set keys;
    LIST(key_set) strokes;
    buffer bytes;
    int register_id;
    uint32_t value;
    probe_list probes;
    bool now;
    picture_mask mask;
} act;

/* A scenario made ready for one machine and one build of the program. */
typedef struct {
    bool has_start;
    place start;
    probe_list watches, always;
    LIST(act) acts; /* `setup`, then `steps` */
} script;

/* With no document, the script is empty. */
bool scenario_compile(script *out, const scenario *file, const expr_scope *scope, diag *err);
void script_free(script *steps);

#endif
