/* Finds and names the mistakes that people make in JSON. cJSON gives no reason for a refusal, and
   lets some mistakes through: it cuts a string at \u0000, for one. */
#ifndef ZXGOLD_SCENARIO_JSON_SYNTAX_H
#define ZXGOLD_SCENARIO_JSON_SYNTAX_H

#include "scenario/json_text.h"

/* Also lists where each value starts (in an object, its key), in the order of the text. */
bool json_check_syntax(const json_file *file, offset_list *values, diag *err);

/* The end of a message about a lone backslash. */
#define JSON_BACKSLASH_ADVICE "write \\\\ for a backslash or, in a path, /"

#endif
