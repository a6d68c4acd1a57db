/* Numbers as users write them: 32768, $8000, 0x8000, 8000h, %1010 or 0b1010. */
#ifndef ZXGOLD_BASE_NUMBER_H
#define ZXGOLD_BASE_NUMBER_H

#include <stddef.h>
#include <stdint.h>

/* Reads one from the front of `text` and gives the characters used, or 0 if the word there is not
   a number of at most 63 bits. A leading zero never means octal. */
size_t number_scan(const char *text, int64_t *value);

/* The whole of `text`, with an optional minus sign and surrounding spaces. */
bool number_parse(const char *text, int64_t *value);

#endif
