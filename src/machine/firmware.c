#include "machine/firmware.h"

#include <string.h>

#include "base/file.h"
#include "base/pack.h"
#include "base/path.h"
#include "machine/family.h"

static bool read_part(buffer *image, const char *path, diag *err)
{
    buffer part = {};
    const bool ok = file_read(path, 1 << 20, &part, err);
    buffer_append(image, part.data, part.size);
    buffer_free(&part);
    return ok;
}

/* Under the names that Debian's spectrum-roms package and other emulators give them. */
static bool read_sinclair(buffer *image, const machine_model *model, diag *err)
{
    const char *name = model->is_zx81 ? "zx81.rom" : "48.rom";
    const char *names[] = {model->paged ? "128-0.rom" : name, model->paged ? "128-1.rom" : nullptr};
    const char *folder = getenv("ZXGOLD_ROMS");
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(names) && names[i]; i++) {
        char *path = path_join(folder && *folder ? folder : "/usr/share/spectrum-roms", names[i]);
        if (file_exists(path))
            ok = read_part(image, path, err);
        else
            ok = diag_fail(err,
                           "the Sinclair ROM is not installed: there is no %s; put it there, "
                           "or set ZXGOLD_ROMS to the folder that has it",
                           path);
        free(path);
    }
    return ok;
}

bool firmware_load(firmware *rom, const machine_model *model, const char *choice, diag *err)
{
    bool ok = true;
    rom->built_in = !choice;
    snprintf(rom->name, sizeof rom->name, "%s", choice ? path_name(choice) : "built-in");
    if (choice) {
        buffer image = {};
        ok = strcmp(choice, "sinclair") == 0 ? read_sinclair(&image, model, err)
                                             : read_part(&image, choice, err);
        if (ok && image.size != model->rom_size)
            ok = diag_fail(err, "%s: a ROM for the %s has %u bytes%s, and this has %zu", choice,
                           model->name, model->rom_size,
                           model->paged ? " (ROM 0 and then ROM 1, in one file)" : "", image.size);
        if (ok)
            memcpy(rom->image, buffer_text(&image), model->rom_size);
        buffer_free(&image);
    } else {
        model->family->built_in_rom(model, rom->image);
    }
    if (ok)
        rom->hash = pack_hash(rom->image, model->rom_size, 0);
    return ok;
}
