#include "golden/layout.h"

#include <string.h>

#include "base/path.h"

static const char scenarios_folder[] = "scenarios";

/* What follows the last folder named "scenarios" in a clean path, or nullptr. */
static const char *below_scenarios(const char *path)
{
    const size_t length = strlen(scenarios_folder);
    const char *below = nullptr;
    for (const char *at = strstr(path, scenarios_folder); at; at = strstr(at + 1, scenarios_folder))
        if ((at == path || at[-1] == '/') && at[length] == '/')
            below = at + length + 1;
    return below;
}

/* The root keeps the user's spelling where the path shows it, and else is reached by "..". */
static char *root_above(const char *path, const char *below)
{
    const char *typed = below_scenarios(path);
    buffer root = {};
    if (typed && strcmp(typed, below) == 0) {
        buffer_append(&root, path, (size_t)(typed - path) - strlen(scenarios_folder) - 1);
    } else {
        buffer_append(&root, path, (size_t)(path_name(path) - path));
        buffer_puts(&root, "..");
        for (const char *slash = strchr(below, '/'); slash; slash = strchr(slash + 1, '/'))
            buffer_puts(&root, "/..");
    }
    char *clean = path_clean(buffer_text(&root));
    buffer_free(&root);
    return clean;
}

static char *folder_in(const golden_layout *layout, const char *kind)
{
    char *below = mem_format("%s/%s", kind, layout->name);
    char *folder = path_join(layout->root, below);
    free(below);
    return folder;
}

void layout_of(golden_layout *out, const char *scenario_path)
{
    char *path = path_clean(scenario_path);
    char *folder = path_folder(path);
    char *real_folder = realpath(folder, nullptr);
    char *real = path_join(real_folder ? real_folder : folder, path_name(path));
    const char *below = below_scenarios(path);
    if (!below || strstr(below, "../"))
        below = below_scenarios(real);

    char *stem = path_stem(path);
    out->root = below ? root_above(path, below) : mem_string(folder);
    out->name =
        mem_format("%.*s%s", below ? (int)(path_name(below) - below) : 0, below ? below : "", stem);
    out->golden_folder = folder_in(out, "golden");
    out->trace_folder = folder_in(out, "traces");
    free(stem);
    free(real);
    free(real_folder);
    free(folder);
    free(path);
}

void layout_free(golden_layout *layout)
{
    free(layout->name);
    free(layout->root);
    free(layout->golden_folder);
    free(layout->trace_folder);
    *layout = (golden_layout){};
}

static char *file_in(const char *folder, const char *name, const char *machine_name,
                     const char *extension)
{
    return mem_format("%s/%s%s%s.%s", folder, name, machine_name ? "." : "",
                      machine_name ? machine_name : "", extension);
}

char *layout_screen(const golden_layout *layout, const char *name, const char *machine_name)
{
    return file_in(layout->golden_folder, name, machine_name, "png");
}

char *layout_trace(const golden_layout *layout, const char *name, const char *machine_name)
{
    return file_in(layout->trace_folder, name, machine_name, "zxt");
}

char *layout_recording(const golden_layout *layout, const char *machine_name)
{
    return file_in(layout->golden_folder, "recording", machine_name, "zxr");
}
