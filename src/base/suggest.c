#include "base/suggest.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/compiler.h"

enum { LONGEST_NAME = 64 };

static bool alike(char left, char right)
{
    return tolower((unsigned char)left) == tolower((unsigned char)right);
}

/* Insertions, deletions, replacements and swaps of neighbours, ignoring case. */
static size_t edit_distance(const char *from, size_t rows, const char *to, size_t columns)
{
    int cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            int best = (int)(i + j);
            if (i && j) {
                best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = MIN(best, cost[i - 1][j - 1] + !alike(from[i - 1], to[j - 1]));
            }
            if (i > 1 && j > 1 && alike(from[i - 1], to[j - 2]) && alike(from[i - 2], to[j - 1]))
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return (size_t)cost[rows][columns];
}

suggestion suggest_for(const char *typed)
{
    return (suggestion){.typed = typed, .distance = 2 + strlen(typed) / 3};
}

void suggest_offer(suggestion *search, const char *known)
{
    size_t typed_length = strlen(search->typed);
    size_t known_length = strlen(known);
    if (typed_length > LONGEST_NAME || known_length > LONGEST_NAME)
        return;
    size_t distance = edit_distance(search->typed, typed_length, known, known_length);
    if (distance < search->distance && distance < MAX(typed_length, known_length)) {
        search->best = known;
        search->distance = distance;
    }
}

suggestion_text suggest_phrase(const suggestion *search)
{
    suggestion_text phrase = {""};
    if (search->best)
        snprintf(phrase.text, sizeof phrase.text, "; did you mean \"%s\"?", search->best);
    return phrase;
}
