#include "format/png_file.h"

#include <png.h>
#include <string.h>

#include "base/file.h"
#include "base/mem.h"
#include "base/reader.h"

enum { RGBA_BYTES = 4, SIGNATURE_SIZE = 8, COMPRESSION_LEVEL = 6, QUICK_LEVEL = 2 };

static void write_bytes(png_structp png, png_bytep data, size_t size)
{
    buffer_append(png_get_io_ptr(png), data, size);
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

/* libpng can fail here only for want of memory, and then it ends the process. */
static void encode_at_level(const uint8_t *pixels, unsigned width, unsigned height,
                            const uint32_t *palette, unsigned colours, int level, buffer *out)
{
    png_color entries[PNG_MAX_PALETTE_LENGTH];
    for (unsigned i = 0; i < colours; i++)
        entries[i] = (png_color){(png_byte)(palette[i] >> 16), (png_byte)(palette[i] >> 8),
                                 (png_byte)palette[i]};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, out, write_bytes, flush_nothing);
    png_set_IHDR(png, info, width, height, colours <= 16 ? 4 : 8, PNG_COLOR_TYPE_PALETTE,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(png, info, entries, (int)colours);
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_NONE);
    png_set_compression_level(png, level);
    png_write_info(png, info);
    png_set_packing(png);
    for (size_t y = 0; y < height; y++)
        png_write_row(png, pixels + y * width);
    png_write_end(png, nullptr);
    png_destroy_write_struct(&png, &info);
}

void png_encode_indexed(const uint8_t *pixels, unsigned width, unsigned height,
                        const uint32_t *palette, unsigned colours, buffer *out)
{
    encode_at_level(pixels, width, height, palette, colours, COMPRESSION_LEVEL, out);
}

static void encode_picture(const picture *source, int level, buffer *out)
{
    uint32_t palette[COLOUR_COUNT];
    for (unsigned colour = 0; colour < COLOUR_COUNT; colour++)
        palette[colour] = colour_rgb(colour);
    encode_at_level((const uint8_t *)source->pixel, PICTURE_WIDTH, PICTURE_HEIGHT, palette,
                    COLOUR_COUNT, level, out);
}

void png_encode(const picture *source, buffer *out)
{
    encode_picture(source, COMPRESSION_LEVEL, out);
}

void png_encode_quickly(const picture *source, buffer *out)
{
    encode_picture(source, QUICK_LEVEL, out);
}

bool png_save(const picture *source, const char *path, diag *err)
{
    buffer bytes = {};
    png_encode_quickly(source, &bytes);
    const bool ok = file_write(path, bytes.data, bytes.size, err);
    buffer_free(&bytes);
    return ok;
}

static void read_bytes(png_structp png, png_bytep data, size_t size)
{
    const uint8_t *next = reader_bytes(png_get_io_ptr(png), size);
    if (!next)
        png_error(png, "it is cut off");
    memcpy(data, next, size);
}

static void on_error(png_structp png, png_const_charp message)
{
    diag_set(png_get_error_ptr(png), "the PNG is damaged: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png, (void)message;
}

static uint8_t colour_of(unsigned red, unsigned green, unsigned blue, unsigned alpha)
{
    const unsigned colour = (blue ? 1 : 0) | (red ? 2 : 0) | (green ? 4 : 0) |
                            ((red | green | blue) == 0xFF ? COLOUR_BRIGHT : 0);
    return alpha == 0xFF && colour_rgb(colour) == (red << 16 | green << 8 | blue)
               ? (uint8_t)colour
               : PNG_FOREIGN_COLOUR;
}

static void read_rows(png_structp png, png_infop info, uint8_t *rows, size_t row_size)
{
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < PICTURE_HEIGHT; y++)
            png_read_row(png, rows + y * row_size, nullptr);
    png_read_end(png, nullptr);
}

static void read_indexed(png_structp png, png_infop info, uint8_t *pixels)
{
    png_colorp palette = nullptr;
    png_bytep alphas = nullptr;
    int colours = 0;
    int alpha_count = 0;
    png_get_PLTE(png, info, &palette, &colours);
    png_get_tRNS(png, info, &alphas, &alpha_count, nullptr);
    uint8_t meaning[PNG_MAX_PALETTE_LENGTH];
    memset(meaning, PNG_FOREIGN_COLOUR, sizeof meaning);
    for (int i = 0; i < colours; i++)
        meaning[i] = colour_of(palette[i].red, palette[i].green, palette[i].blue,
                               i < alpha_count ? alphas[i] : 0xFF);
    png_set_packing(png);
    png_set_check_for_invalid_index(png, 0);
    read_rows(png, info, pixels, PICTURE_WIDTH);
    for (size_t i = 0; i < sizeof(picture); i++)
        pixels[i] = meaning[pixels[i]];
}

static void read_direct(png_structp png, png_infop info, uint8_t *pixels, uint8_t *rgba)
{
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    read_rows(png, info, rgba, PICTURE_WIDTH * RGBA_BYTES);
    for (size_t i = 0; i < sizeof(picture); i++, rgba += RGBA_BYTES)
        pixels[i] = colour_of(rgba[0], rgba[1], rgba[2], rgba[3]);
}

/* libpng reports damage by a long jump, so this function owns nothing. */
static bool read_picture(png_structp png, png_infop info, picture *out, buffer *scratch, diag *err)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png, info);
    const unsigned width = png_get_image_width(png, info);
    const unsigned height = png_get_image_height(png, info);
    if (width != PICTURE_WIDTH || height != PICTURE_HEIGHT)
        return diag_fail(err, "the PNG is %ux%u, but a picture is %dx%d", width, height,
                         PICTURE_WIDTH, PICTURE_HEIGHT);
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE)
        read_indexed(png, info, (uint8_t *)out->pixel);
    else
        read_direct(png, info, (uint8_t *)out->pixel,
                    buffer_extend(scratch, sizeof *out * RGBA_BYTES));
    return true;
}

bool png_decode(picture *out, const buffer *bytes, diag *err)
{
    if (strncmp(buffer_text(bytes), "version https://git-lfs", 23) == 0)
        return diag_fail(err, "a Git LFS pointer, not a PNG; run \"git lfs pull\"");
    if (bytes->size < SIGNATURE_SIZE || png_sig_cmp(bytes->data, 0, SIGNATURE_SIZE) != 0)
        return diag_fail(err, "%s",
                         strncmp(buffer_text(bytes), "\x89PNG", 4) == 0
                             ? "the PNG is damaged: it is cut off, or its line ends were converted"
                             : "not a PNG file");
    reader in = reader_over(bytes->data, bytes->size);
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, err, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &in, read_bytes);
    buffer scratch = {};
    const bool ok = read_picture(png, info, out, &scratch, err);
    buffer_free(&scratch);
    png_destroy_read_struct(&png, &info, nullptr);
    return ok;
}
