/* One reason why a scenario fails. */
#ifndef ZXGOLD_SCENARIO_FINDING_H
#define ZXGOLD_SCENARIO_FINDING_H

#include "scenario/scenario.h"

typedef enum {
    /* The scenario's own checks, which need no golden. */
    FINDING_EXPECT,
    FINDING_ALWAYS,
    FINDING_NOT_REACHED, /* an `until` or a `reach` */
    FINDING_BUDGET,
    FINDING_FAULT, /* a lock-up, a reset, a BASIC error or the like */

    /* Differences from the goldens. */
    FINDING_SCREEN,
    FINDING_WATCH,
    FINDING_TRACE,
    FINDING_SOUND,
    FINDING_DIGEST,
    FINDING_FIRMWARE,
    FINDING_MISSING,
} finding_kind;

typedef struct {
    finding_kind kind;
    char *message;          /* a first line that stands alone; more may follow */
    scenario_origin origin; /* `file` is nullptr if no line of the scenario is to blame */

    /* When it was seen, in this run and in the accepted one. For what is taken at the end of a
       frame, that is the start of the next; `frame` is the one to tell the user. */
    moment when, was_when;
    uint32_t frame;

    const expr *value;  /* the check or watch, if it is one */
    const probe *probe; /* for FINDING_ALWAYS and FINDING_WATCH */
    const act *step;    /* if a step is concerned */
    const char *name;   /* of the screen, trace or sound */

    picture *expected, *actual;             /* FINDING_SCREEN; a missing one has only `actual` */
    sound_log expected_sound, actual_sound; /* FINDING_SOUND */
} finding;

typedef LIST(finding) finding_list;

/* Takes over `message`. The address holds until the next is added. */
finding *finding_add(finding_list *list, finding_kind kind, moment when, char *message);

/* "expect", "screen" and so on, for reports. */
const char *finding_kind_name(finding_kind kind);

void findings_free(finding_list *list);

#endif
