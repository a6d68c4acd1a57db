/* Drives a target without libFuzzer, the same way every time.

       fuzz_NAME ROUNDS           tries its seeds, and then that many damaged copies of them
       fuzz_NAME --seeds FOLDER   writes its seeds there
*/
#include <string.h>

#include "base/file.h"
#include "base/number.h"
#include "base/random.h"
#include "fuzz/fuzz.h"

enum { MOST_CHANGES = 4, LONGEST_PIECE = 32, HEAD_SIZE = 128, MOST_SEEDS_TRIED = 24 };

static void replace(buffer *bytes, size_t at, size_t removed, const uint8_t *added, size_t size)
{
    buffer changed = {};
    buffer_append(&changed, bytes->data, at);
    buffer_append(&changed, added, size);
    buffer_append(&changed, bytes->data + at + removed, bytes->size - at - removed);
    buffer_free(bytes);
    *bytes = changed;
}

static size_t random_piece(const buffer *bytes, size_t at, random_stream *random)
{
    return 1 + random_below(random, (uint32_t)MIN(bytes->size - at, LONGEST_PIECE));
}

/* Half of the changes go to the head, where a file of any size has its structure. */
static void damage(buffer *bytes, const buffer *other, random_stream *random)
{
    static const uint8_t edges[] = {0, 1, 0x7F, 0x80, 0xFF};
    const size_t span = random_below(random, 2) ? bytes->size : MIN(bytes->size, HEAD_SIZE);
    const size_t at = random_below(random, (uint32_t)span);
    const size_t from = random_below(random, (uint32_t)other->size);
    enum { FLIP, EDGE, BORROW, REMOVE, INSERT, CUT, WAYS };
    switch (random_below(random, WAYS)) {
    case FLIP: bytes->data[at] ^= (uint8_t)(1U << random_below(random, 8)); break;
    case EDGE: bytes->data[at] = edges[random_below(random, COUNT_OF(edges))]; break;
    case BORROW: bytes->data[at] = other->data[from]; break;
    case REMOVE: replace(bytes, at, random_piece(bytes, at, random), nullptr, 0); break;
    case INSERT:
        replace(bytes, at, 0, other->data + from, random_piece(other, from, random));
        break;
    default: buffer_truncate(bytes, at); break;
    }
}

static bool try_damaged(const seed_list *seeds, uint64_t round)
{
    random_stream random = {round};
    const buffer *seed = &seeds->items[random_below(&random, (uint32_t)seeds->count)];
    const buffer *other = &seeds->items[random_below(&random, (uint32_t)seeds->count)];
    buffer bytes = {};
    buffer_append(&bytes, seed->data, seed->size);
    for (uint32_t left = 1 + random_below(&random, MOST_CHANGES); left && bytes.size; left--)
        damage(&bytes, other, &random);
    /* With no spare capacity, so that a read past the end is seen. */
    const buffer exact = {mem_copy(bytes.data, bytes.size), bytes.size, bytes.size + 1};
    const bool accepted = fuzz_one(&exact);
    free(exact.data);
    buffer_free(&bytes);
    return accepted;
}

/* Seeds that are refused, or damage that never is, would mean that the parser is not reached. */
static void try_all(const seed_list *seeds, uint64_t rounds)
{
    for (size_t i = 0; i < seeds->count; i += 1 + seeds->count / MOST_SEEDS_TRIED) {
        const bool accepted = fuzz_one(&seeds->items[i]);
        if (!accepted)
            printf("seed %zu: %s\n", i, fuzz_last_refusal());
        PROMISE(accepted);
    }
    uint64_t accepted = 0;
    for (uint64_t round = 0; round < rounds; round++)
        accepted += try_damaged(seeds, round);
    printf("%llu of %llu damaged inputs were accepted\n", (unsigned long long)accepted,
           (unsigned long long)rounds);
    PROMISE(accepted > 0 && accepted < rounds);
}

static void write_all(const seed_list *seeds, const char *folder)
{
    for (size_t i = 0; i < seeds->count; i++) {
        char *path = mem_format("%s/seed-%zu", folder, i);
        diag err;
        PROMISE(file_write(path, seeds->items[i].data, seeds->items[i].size, &err));
        free(path);
    }
}

int main(int argc, char **argv)
{
    int64_t rounds = 0;
    const bool writes = argc == 3 && strcmp(argv[1], "--seeds") == 0;
    if (!writes && (argc != 2 || !number_parse(argv[1], &rounds) || rounds <= 0)) {
        fprintf(stderr, "usage: %s ROUNDS | --seeds FOLDER\n", argv[0]);
        return 2;
    }
    setvbuf(stdout, nullptr, _IOLBF, 0);
    seed_list seeds = {};
    fuzz_seeds(&seeds);
    if (writes)
        write_all(&seeds, argv[2]);
    else
        try_all(&seeds, (uint64_t)rounds);
    for (size_t i = 0; i < seeds.count; i++)
        buffer_free(&seeds.items[i]);
    LIST_FREE(seeds);
    return 0;
}
