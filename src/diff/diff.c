#include "diff/diff.h"

bool diff_traces(diff_result *out, diff_side was, diff_side now, const machine_model *model,
                 bool exact, diag *err)
{
    (void)model;
    (void)exact;
    return diff_exact(out, was, now, err);
}

void diff_result_free(diff_result *result)
{
    buffer_free(&result->text);
}
