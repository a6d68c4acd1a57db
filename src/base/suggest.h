/* Finds the known name that a mistyped one most likely meant. */
#ifndef ZXGOLD_BASE_SUGGEST_H
#define ZXGOLD_BASE_SUGGEST_H

#include <stddef.h>

typedef struct {
    const char *typed;
    const char *best; /* nullptr while nothing offered is near enough */
    size_t distance;
} suggestion;

suggestion suggest_for(const char *typed);
void suggest_offer(suggestion *search, const char *known);

typedef struct {
    char text[160];
} suggestion_text;

/* `; did you mean "NAME"?`, or nothing: the end of an error message. */
suggestion_text suggest_phrase(const suggestion *search);

#endif
