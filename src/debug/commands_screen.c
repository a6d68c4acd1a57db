/* The screen, in a terminal or a file. A Braille character has 2 by 4 dots and two colours, which
   suits a machine that has two colours to a cell. */
#include <string.h>

#include "base/path.h"
#include "base/utf8.h"
#include "debug/session.h"
#include "format/png_file.h"

enum { DOTS_ACROSS = 2, DOTS_DOWN = 4, BRAILLE = 0x2800 };

typedef struct {
    unsigned count[COLOUR_COUNT];
} colour_census;

static colour_census take_census(const picture *source, picture_area area)
{
    colour_census census = {{0}};
    for (unsigned y = area.y; y < area.y + area.height; y++)
        for (unsigned x = area.x; x < area.x + area.width; x++)
            census.count[source->pixel[y][x] % COLOUR_COUNT]++;
    return census;
}

static unsigned commonest(const colour_census *census)
{
    unsigned best = 0;
    for (unsigned colour = 1; colour < COLOUR_COUNT; colour++)
        if (census->count[colour] > census->count[best])
            best = colour;
    return best;
}

static void put_colour(buffer *out, int layer, unsigned colour)
{
    const uint32_t rgb = colour_rgb(colour);
    buffer_printf(out, "\033[%d;2;%u;%u;%um", layer, rgb >> 16, rgb >> 8 & 0xFF, rgb & 0xFF);
}

typedef struct {
    const picture *source;
    unsigned scale; /* pixels to a dot, each way */
    bool colour;
    unsigned paper;             /* the commonest colour of all */
    unsigned ink_set, back_set; /* in the terminal; COLOUR_COUNT for neither */
} sketch;

/* Without colours, a dot is whatever is not the usual paper. */
static void put_character(buffer *out, sketch *pen, uint16_t left, uint16_t top)
{
    enum { FOREGROUND = 38, BACKGROUND = 48 };
    static const uint8_t dot_bits[DOTS_DOWN][DOTS_ACROSS] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    const uint16_t scale = (uint16_t)pen->scale;
    colour_census census =
        take_census(pen->source, (picture_area){left, top, DOTS_ACROSS * scale, DOTS_DOWN * scale});
    const unsigned back =
        !pen->colour || census.count[pen->paper] ? pen->paper : commonest(&census);
    census.count[back] = 0;
    const unsigned ink = commonest(&census);
    unsigned dots = 0;
    for (unsigned y = 0; y < DOTS_DOWN * scale; y++)
        for (unsigned x = 0; x < DOTS_ACROSS * scale; x++)
            if (pen->source->pixel[top + y][left + x] != back)
                dots |= dot_bits[y / scale][x / scale];
    if (pen->colour && back != pen->back_set)
        put_colour(out, BACKGROUND, pen->back_set = back);
    if (pen->colour && dots && ink != pen->ink_set)
        put_colour(out, FOREGROUND, pen->ink_set = ink);
    utf8_append(out, (uint16_t)(dots ? BRAILLE + dots : ' '));
}

/* Every pixel has its dot if the terminal is wide enough for the paper. */
static void draw(buffer *out, const picture *source, debug_terminal terminal)
{
    const picture_area paper = {PAPER_LEFT, PAPER_TOP, PAPER_WIDTH, PAPER_HEIGHT};
    const colour_census census = take_census(source, paper);
    sketch pen = {.source = source,
                  .scale = terminal.columns * DOTS_ACROSS >= PAPER_WIDTH ? 1 : 2,
                  .colour = terminal.colour,
                  .paper = commonest(&census)};
    const bool with_border =
        terminal.colour && terminal.columns * DOTS_ACROSS * pen.scale >= PICTURE_WIDTH;
    const picture_area area =
        with_border ? (picture_area){0, 0, PICTURE_WIDTH, PICTURE_HEIGHT} : paper;
    for (unsigned y = 0; y < area.height; y += DOTS_DOWN * pen.scale) {
        pen.ink_set = pen.back_set = COLOUR_COUNT;
        for (unsigned x = 0; x < area.width; x += DOTS_ACROSS * pen.scale)
            put_character(out, &pen, (uint16_t)(area.x + x), (uint16_t)(area.y + y));
        buffer_puts(out, terminal.colour ? "\033[0m\n" : "\n");
    }
}

static void take_picture(const debugger *self, bool from_beam, picture *out)
{
    track *along = self->shown;
    if (from_beam) {
        const uint32_t frame = presses_first_frame(&along->view.m->state);
        timeline_go(&along->line, &along->scout, (moment){.frame = frame});
        *out = *replay_picture(&along->scout, frame);
    } else {
        machine_draw_memory(along->view.m, out);
    }
}

bool command_screen(debugger *self, char *text)
{
    if (strcasecmp(text, "text") == 0) {
        machine_describe_text(debugger_machine(self), self->out);
        return true;
    }
    const bool from_beam = strncasecmp(text, "beam", 4) == 0 && strchr(" \t", text[4]);
    if (from_beam)
        words_take(&text);
    const char *path = words_unquote(text);
    if (*path && !path_has_extension(path, ".png"))
        return diag_fail(self->err, "it takes \"text\", \"beam\" or a file such as now.png");
    picture shown;
    take_picture(self, from_beam, &shown);
    if (!*path)
        draw(self->out, &shown, self->terminal);
    else if (png_save(&shown, path, self->err))
        buffer_printf(self->out, "Wrote %s\n", path);
    else
        return false;
    return true;
}
