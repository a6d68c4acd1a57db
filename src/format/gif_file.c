#include "format/gif_file.h"

#include <gif_lib.h>
#include <string.h>

#include "base/mem.h"

enum { COLOUR_BITS = 4, PICTURE_CENTISECONDS = 2 };

/* A picture is written when the next different one comes, as only then is its time known. */
struct gif_writer {
    GifFileType *gif;
    bool ok;
    picture waiting;
    picture_area changed; /* the part of `waiting` that differs from the picture before */
    int centiseconds;     /* 0 before the first picture */
};

static int write_bytes(GifFileType *gif, const GifByteType *data, int size)
{
    return (int)fwrite(data, 1, (size_t)size, gif->UserData);
}

static bool write_header(GifFileType *gif)
{
    static const char application[] = "NETSCAPE2.0";
    static const GifByteType for_ever[] = {1, 0, 0};
    GifColorType colours[COLOUR_COUNT];
    for (unsigned colour = 0; colour < COLOUR_COUNT; colour++) {
        const uint32_t rgb = colour_rgb(colour);
        colours[colour] =
            (GifColorType){(GifByteType)(rgb >> 16), (GifByteType)(rgb >> 8), (GifByteType)rgb};
    }
    const ColorMapObject map = {
        .ColorCount = COLOUR_COUNT, .BitsPerPixel = COLOUR_BITS, .Colors = colours};
    EGifSetGifVersion(gif, true);
    return EGifPutScreenDesc(gif, PICTURE_WIDTH, PICTURE_HEIGHT, COLOUR_BITS, 0, &map) &&
           EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif, sizeof application - 1, application) &&
           EGifPutExtensionBlock(gif, sizeof for_ever, for_ever) && EGifPutExtensionTrailer(gif);
}

gif_writer *gif_open(FILE *stream)
{
    gif_writer *self = mem_alloc(sizeof *self);
    self->gif = EGifOpen(stream, write_bytes, nullptr);
    if (!self->gif)
        abort(); /* only memory can have run out */
    self->ok = write_header(self->gif);
    return self;
}

static bool write_waiting(gif_writer *self)
{
    const picture_area area = self->changed;
    const GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT,
                                          .DelayTime = self->centiseconds,
                                          .TransparentColor = NO_TRANSPARENT_COLOR};
    GifByteType extension[4];
    EGifGCBToExtension(&control, extension);
    bool ok = EGifPutExtension(self->gif, GRAPHICS_EXT_FUNC_CODE, sizeof extension, extension) &&
              EGifPutImageDesc(self->gif, area.x, area.y, area.width, area.height, false, nullptr);
    for (unsigned y = area.y; ok && y < area.y + area.height; y++)
        ok = EGifPutLine(self->gif, &self->waiting.pixel[y][area.x], area.width);
    return ok;
}

/* Its width is 0 if the two are the same. */
static picture_area changed_area(const picture *was, const picture *now)
{
    uint16_t left = PICTURE_WIDTH;
    uint16_t right = 0;
    picture_area area = {};
    for (unsigned y = 0; y < PICTURE_HEIGHT; y++) {
        if (memcmp(was->pixel[y], now->pixel[y], PICTURE_WIDTH) == 0)
            continue;
        for (unsigned x = 0; x < PICTURE_WIDTH; x++) {
            if (was->pixel[y][x] != now->pixel[y][x]) {
                left = (uint16_t)MIN(left, x);
                right = (uint16_t)MAX(right, x + 1);
            }
        }
        const uint16_t top = area.width ? area.y : (uint16_t)y;
        area = (picture_area){left, top, (uint16_t)(right - left), (uint16_t)(y + 1 - top)};
    }
    return area;
}

void gif_add(gif_writer *self, const picture *next)
{
    picture_area changed = self->centiseconds ? changed_area(&self->waiting, next)
                                              : (picture_area){0, 0, PICTURE_WIDTH, PICTURE_HEIGHT};
    if (!changed.width && self->centiseconds + PICTURE_CENTISECONDS > UINT16_MAX)
        changed = (picture_area){0, 0, 1, 1};
    if (changed.width) {
        self->ok = self->ok && (!self->centiseconds || write_waiting(self));
        self->waiting = *next;
        self->changed = changed;
        self->centiseconds = 0;
    }
    self->centiseconds += PICTURE_CENTISECONDS;
}

bool gif_close(gif_writer *self, diag *err)
{
    const bool ok = (self->ok && write_waiting(self)) ||
                    diag_fail(err, "cannot write it: %s", GifErrorString(self->gif->Error));
    EGifCloseFile(self->gif, nullptr);
    free(self);
    return ok;
}
