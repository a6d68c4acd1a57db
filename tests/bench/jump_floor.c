/* jump_floor COUNT jumps that many times from one empty handler to another, in an order too long
   for the host to learn. It is what such code would cost if handlers did no work at all. */
#include <stdio.h>
#include <stdlib.h>

#include "base/compiler.h"
#include "base/random.h"

enum { PROGRAM_LENGTH = 16000 };

typedef struct slot {
    unsigned (*run)(const struct slot *at, unsigned sum);
} slot;

/* clang-format off */
#define EIGHT(EACH, n) \
    EACH(n##0) EACH(n##1) EACH(n##2) EACH(n##3) EACH(n##4) EACH(n##5) EACH(n##6) EACH(n##7)
#define ALL(EACH) EIGHT(EACH, 1) EIGHT(EACH, 2) EIGHT(EACH, 3) EIGHT(EACH, 4)

/* The sum keeps the compiler from merging them. */
#define HANDLER(n) \
    [[gnu::aligned(64)]] static unsigned handler_##n(const slot *at, unsigned sum) \
    { \
        TAIL_CALL at[1].run(at + 1, sum + (n)); \
    }
#define ENTRY(n) {handler_##n},

ALL(HANDLER)
static const slot handlers[] = {ALL(ENTRY)};
/* clang-format on */

static unsigned stop(const slot *at, unsigned sum)
{
    (void)at;
    return sum;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: jump_floor COUNT\n", stderr);
        return 2;
    }
    static slot program[PROGRAM_LENGTH + 1] = {[PROGRAM_LENGTH] = {stop}};
    random_stream random = {1};
    for (size_t i = 0; i < PROGRAM_LENGTH; i++)
        program[i] = handlers[random_below(&random, COUNT_OF(handlers))];
    unsigned sum = 0;
    for (long left = strtol(argv[1], nullptr, 10); left > 0; left -= PROGRAM_LENGTH)
        sum = program->run(program, sum);
    printf("%u\n", sum);
    return 0;
}
