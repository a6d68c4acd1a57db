/* Characters in UTF-8 text. */
#ifndef ZXGOLD_BASE_UTF8_H
#define ZXGOLD_BASE_UTF8_H

#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"

/* It looks like a space, and comes with text that is copied from a web page. */
#define UTF8_NO_BREAK_SPACE "\xC2\xA0"
#define UTF8_NO_BREAK_ADVICE "a non-breaking space; replace it with an ordinary one"

/* Reads the character at the front of `text` and gives its length in bytes: 0 at the end of the
   text, and where the bytes are not UTF-8. */
size_t utf8_decode(const char *text, uint32_t *character);

void utf8_append(buffer *out, uint16_t character);

/* The characters in the first `size` bytes. */
size_t utf8_count(const char *text, size_t size);

/* The length of the longest start of `text` that has at most `most` bytes and cuts no character,
   as "%.*s" wants it. */
int utf8_fit(const char *text, size_t most);

/* One of the quotation marks that word processors put in place of ' and ". */
bool utf8_is_curly_quote(uint32_t character);

#endif
