/* A ZX81 program: checked, loaded and run. The first byte chooses the machine and the kind of file.
 */
#include "fuzz/fuzz.h"

enum { SMALL_MACHINE = 1, NAMED = 2, BARE_CODE = 4 };

static void add_game(seed_list *seeds, const char *path, const buffer *bytes)
{
    (void)bytes;
    take game;
    fuzz_build(&game, path, &model_zx81);
    const buffer *image = &game.image.bytes;
    buffer_append(fuzz_add(seeds, (uint8_t[]){0}, 1), image->data, image->size);
    buffer_append(fuzz_add(seeds, (uint8_t[]){NAMED, 0x26, 0xA7}, 3), image->data, image->size);
    take_free(&game);
}

void fuzz_seeds(seed_list *seeds)
{
    fuzz_each_file(seeds, "scenarios/{spirals,breakout}/0[14]-*.asm", add_game);
    fuzz_add(seeds, (uint8_t[]){BARE_CODE | SMALL_MACHINE, 0x3E, 0x26, 0xD7, 0xC9}, 5);
}

bool fuzz_one(const buffer *bytes)
{
    if (!bytes->size)
        return false;
    const unsigned choice = bytes->data[0];
    const buffer file = {bytes->data + 1, bytes->size - 1, bytes->size};
    const char *extension = choice & NAMED ? ".p81" : ".p";
    return fuzz_load(choice & BARE_CODE ? ".bin" : extension, &file,
                     choice & SMALL_MACHINE ? &model_zx81_1k : &model_zx81);
}
