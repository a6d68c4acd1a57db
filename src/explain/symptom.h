/* A finding, restated as bytes of memory that differ between the accepted run and this one. */
#ifndef ZXGOLD_EXPLAIN_SYMPTOM_H
#define ZXGOLD_EXPLAIN_SYMPTOM_H

#include "diff/relocation.h"
#include "explain/history.h"
#include "golden/trial.h"

typedef struct {
    place where[SIDES];
    uint8_t value[SIDES];
    int row, column; /* of the screen's cell; -1 for any other byte */
} wrong_byte;

typedef LIST(wrong_byte) wrong_list;

typedef struct {
    const finding *found;
    history *past; /* one for each side */
    moment when[SIDES];
    expr *old_value; /* the finding's expression, with the accepted build's addresses */
    relocation *map;
    bool on_screen;
    bool watched_cells[TEXT_ROWS][TEXT_COLUMNS];
} symptom;

void symptom_open(symptom *sign, const trial *t, const finding *found, history past[SIDES]);
void symptom_close(symptom *sign);

/* Replaces `out` with the bytes that are wrong at these moments. */
void symptom_list(const symptom *sign, const moment when[SIDES], wrong_list *out);

/* The frame that began the stretch, up to the failure, in which something has been wrong. */
bool symptom_first_frame(const symptom *sign, uint32_t *frame);

#endif
