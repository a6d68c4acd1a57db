/* Tape files: .tap, .tzx and .pzx. */
#ifndef ZXGOLD_FORMAT_TAPE_FILE_H
#define ZXGOLD_FORMAT_TAPE_FILE_H

#include "base/diag.h"
#include "machine/tape.h"

typedef enum { TAPE_TAP, TAPE_TZX, TAPE_PZX } tape_format;

enum { TAPE_FLAG_HEADER = 0x00, TAPE_FLAG_DATA = 0xFF };

/* Sets `out` to a tape of at least one block; on failure it is left empty. An error names the
   block, counted from 1, and its offset in the file. */
bool tape_file_read(tape *out, tape_format format, const buffer *bytes, diag *err);

/* The XOR of all the bytes, which is 0 for a sound block. */
uint8_t tape_file_checksum(const uint8_t *data, size_t size);

/* Appends the file that holds a tape: a .tap if every block is bytes, or else a .pzx. */
tape_format tape_file_write(buffer *out, const tape *reel);

#endif
