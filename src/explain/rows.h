/* The two runs side by side, around a cause. */
#ifndef ZXGOLD_EXPLAIN_ROWS_H
#define ZXGOLD_EXPLAIN_ROWS_H

#include "diff/cause.h"
#include "explain/explain.h"

void rows_fill(explanation *out, const cause *reason, const symbol_table *const symbols[SIDES]);

#endif
