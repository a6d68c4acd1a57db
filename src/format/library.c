#include "format/library.h"

#include <pthread.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

/* libspectrum's error handler is one global, with no argument for a context. */
static thread_local char complaint[256];

[[gnu::format(printf, 2, 0)]] static libspectrum_error
keep_complaint(libspectrum_error error, const char *format, va_list values);

static libspectrum_error keep_complaint(libspectrum_error error, const char *format, va_list values)
{
    (void)error;
    vsnprintf(complaint, sizeof complaint, format, values);
    return LIBSPECTRUM_ERROR_NONE;
}

static void set_up(void)
{
    LIBSPECTRUM(error_function) = keep_complaint;
    LIBSPECTRUM(init)();
}

bool library_begin(diag *err)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!lazy_load(LIBSPECTRUM_SONAME, err))
        return false;
    pthread_once(&once, set_up);
    complaint[0] = '\0';
    return true;
}

bool library_check(libspectrum_error outcome, diag *err)
{
    if (outcome == LIBSPECTRUM_ERROR_NONE)
        return true;
    const char *after_function = strstr(complaint, ": ");
    const char *reason = after_function ? after_function + 2 : complaint;
    return diag_fail(err, "damaged: %s", *reason ? reason : "libspectrum cannot read it");
}

bool library_inflate(buffer *out, const uint8_t *data, size_t size, size_t limit, diag *err)
{
    enum { CHUNK = 1 << 15 };
    z_stream stream = {.next_in = data, .avail_in = (uInt)size};
    buffer_truncate(out, 0);
    int status = inflateInit(&stream);
    while (status == Z_OK && out->size <= limit) {
        stream.next_out = buffer_extend(out, CHUNK);
        stream.avail_out = CHUNK;
        status = inflate(&stream, Z_NO_FLUSH);
        buffer_truncate(out, out->size - stream.avail_out);
    }
    inflateEnd(&stream);
    if (out->size > limit)
        return diag_fail(err, "it inflates past the limit of %zu KB", limit >> 10);
    return status == Z_STREAM_END || diag_fail(err, "its compressed data is damaged or cut off");
}
