#include "scenario/finding.h"

finding *finding_add(finding_list *list, finding_kind kind, moment when, char *message)
{
    finding *found = LIST_PUSH(*list);
    found->kind = kind;
    found->message = message;
    found->when = found->was_when = when;
    found->frame = when.frame;
    return found;
}

const char *finding_kind_name(finding_kind kind)
{
    static const char *const names[] = {"expect", "always", "not-reached", "budget",
                                        "fault",  "screen", "watch",       "trace",
                                        "sound",  "digest", "firmware",    "missing"};
    return names[kind];
}

void findings_free(finding_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        finding *found = &list->items[i];
        free(found->message);
        free(found->expected);
        free(found->actual);
        LIST_FREE(found->expected_sound);
        LIST_FREE(found->actual_sound);
    }
    LIST_FREE(*list);
}
