#include "machine/model.h"

#include <strings.h>

#include "base/buffer.h"

static const machine_model *const models[] = {
    &model_48k, &model_16k, &model_48k_ntsc, &model_128k, &model_zx81, &model_zx81_1k,
};

const machine_model *model_at(size_t index)
{
    return index < COUNT_OF(models) ? models[index] : nullptr;
}

const machine_model *model_find(const char *name, diag *err)
{
    for (size_t i = 0; i < COUNT_OF(models); i++)
        if (strcasecmp(name, models[i]->name) == 0)
            return models[i];
    buffer known = {};
    for (size_t i = 0; i < COUNT_OF(models); i++)
        buffer_printf(&known, "%s%s", i ? ", " : "", models[i]->name);
    diag_set(err, "unknown machine \"%s\"; choose from %s", name, buffer_text(&known));
    buffer_free(&known);
    return nullptr;
}
