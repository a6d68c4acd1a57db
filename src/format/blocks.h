/* Walking a file that is a row of blocks, as tapes, snapshots and recordings are. */
#ifndef ZXGOLD_FORMAT_BLOCKS_H
#define ZXGOLD_FORMAT_BLOCKS_H

#include "base/buffer.h"
#include "base/diag.h"
#include "base/reader.h"

/* Where the padding at a file's end begins: zeros, or the $1A that Windows' `copy` adds. */
size_t blocks_padding_start(const buffer *file);

/* Takes a block's body from `file`. */
bool blocks_take_body(reader *file, uint64_t size, reader *body, diag *err);

/* Puts a block's number and offset in front of the error, and gives false. */
bool blocks_blame(diag *err, size_t index, size_t offset);

#endif
