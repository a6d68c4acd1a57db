/* The stated limits on input. Past one of them comes a refusal that names it. */
#ifndef ZXGOLD_BASE_LIMITS_H
#define ZXGOLD_BASE_LIMITS_H

enum {
    LIMIT_SCENARIO_BYTES = 4 << 20,
    LIMIT_PROGRAM_BYTES = 16 << 20,  /* a tape, snapshot, RZX, source or symbol file */
    LIMIT_INFLATED_BYTES = 64 << 20, /* what any compressed part of a program may grow to */
    LIMIT_TAPE_PULSES = 16 << 20,    /* with loops unrolled; about two hours of signal */
    LIMIT_TAPE_HOURS = 3,            /* that those pulses may last */
    LIMIT_SOURCE_LINES = 1 << 20,    /* of an .asm with all that it includes */
    LIMIT_INCLUDE_DEPTH = 32,
    LIMIT_PICTURE_BYTES = 4 << 20,
    LIMIT_RECORDING_BYTES = 512 << 20, /* stored or inflated */
    LIMIT_FOLDED_STEPS = 1 << 30,      /* in all the loops that a MAME trace leaves out */
    LIMIT_JSON_DEPTH = 16,
    LIMIT_JSON_VALUES = 1000000,
    LIMIT_EXTENDS_DEPTH = 16,
    LIMIT_STEPS = 100000,
    LIMIT_WATCHES = 64,
    LIMIT_FILES = 256, /* in a scenario's `program`, and in its `symbols` */
    LIMIT_DEFINES = 256,
    LIMIT_FRAMES = 4320000,        /* a day at 50 frames a second */
    LIMIT_EXPLORE_FRAMES = 180000, /* in one sequence */
    LIMIT_EXPRESSION_LENGTH = 4096,
    LIMIT_EXPRESSION_DEPTH = 64,
    LIMIT_NAME_LENGTH = 100,
    LIMIT_TOOL_SECONDS = 30, /* for the assembler or the BASIC tokeniser */
    LIMIT_JOBS = 256,
    LIMIT_SHARDS = 10000,
    LIMIT_RESULTS_BYTES = 256 << 20, /* of one shard */
};

#endif
