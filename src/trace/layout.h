/* What the writer and the reader of a .zxt agree on; see docs/formats.md. */
#ifndef ZXGOLD_TRACE_LAYOUT_H
#define ZXGOLD_TRACE_LAYOUT_H

#define ZXT_MAGIC "\x89ZXT\r\n\x1A\n"

enum {
    ZXT_MAGIC_SIZE = 8,
    ZXT_VERSION = 1,
    ZXT_VERSION_SIZE = 2,
    ZXT_LENGTH_SIZE = 4,
    ZXT_HASH_SIZE = 8,
    ZXT_CHUNK_STEPS = 1 << 20,
    ZXT_CHUNK_MISSES = 1 << 21, /* a chunk also ends once it has this many */
    ZXT_MOST_BLOCK_BYTES = 64 << 20,
};

#endif
