#include "format/p_file.h"

#include <string.h>

#include "base/reader.h"
#include "machine/picture.h"

enum {
    CH_ADD = 0x4016,
    MEM = 0x401F,
    T_ADDR = 0x4030,
    PR_CC = 0x4038,
    PRBUFF_END = 0x405C,
    MEMBOT = 0x405D,

    CHAR_ZERO = 0x1C,
    NUMBER_FOLLOWS = 0x7E,
    END_OF_VARIABLES = 0x80,
    TOKEN_USR = 0xD4,
    TOKEN_REM = 0xEA,
    TOKEN_RAND = 0xF9,

    LONGEST_NAME = 127,
    STACK_IN_USE = 4,             /* at the top of RAM while LOAD runs */
    ROOM_TO_INTERPRET = 64,       /* what RAND USR needs for its stacks */
    SMALLEST_FULL_DISPLAY = 3328, /* with less RAM, the display file is collapsed */
};

bool p_file_drop_name(buffer *image, diag *err)
{
    for (size_t length = 1; length <= MIN(image->size, LONGEST_NAME); length++) {
        if (image->data[length - 1] & 0x80) {
            memmove(image->data, image->data + length, image->size - length);
            buffer_truncate(image, image->size - length);
            return true;
        }
    }
    return diag_fail(err, "it does not start with a name, as a .p81 does");
}

static bool fits(size_t size, size_t spare, const machine_model *model, diag *err)
{
    const size_t room = model->ram_size - (P_FILE_START - ZX81_RAM) - spare;
    return size <= room ||
           diag_fail(err, "the program takes %zu bytes, and machine \"%s\" has room for %zu", size,
                     model->name, room);
}

bool p_file_check(buffer *image, const machine_model *model, diag *err)
{
    reader in = reader_over(image->data, image->size);
    reader_bytes(&in, ZX81_E_LINE - P_FILE_START);
    const size_t end = reader_number(&in, 2);
    if (in.failed)
        return diag_fail(err,
                         "the file is cut off: it has %zu bytes, and a ZX81 program has "
                         "at least %d",
                         image->size, ZX81_PROGRAM - P_FILE_START);
    if (end <= ZX81_CDFLAG)
        return diag_fail(err, "not a ZX81 program: E_LINE, at offset %d, is $%04zX",
                         ZX81_E_LINE - P_FILE_START, end);
    const size_t size = end - P_FILE_START;
    if (size > image->size)
        return diag_fail(err, "the file is cut off: it has %zu bytes, but its E_LINE asks for %zu",
                         image->size, size);
    buffer_truncate(image, size);
    return fits(size, STACK_IN_USE, model, err);
}

static unsigned here(const buffer *image)
{
    return P_FILE_START + (unsigned)image->size;
}

static void add_line(buffer *image, uint8_t number, uint8_t keyword, const void *rest, size_t size)
{
    buffer_number(image, (unsigned)number << 8, 2); /* high byte first */
    buffer_number(image, size + 2, 2);
    buffer_number(image, keyword, 1);
    buffer_append(image, rest, size);
    buffer_number(image, ZX81_NEWLINE, 1);
}

/* The digits are for show: BASIC uses the floating-point form after them. With VAL "n" the ROM
   would take some frames to start the program, and how many would depend on the address. */
static void add_usr_line(buffer *image, uint16_t entry)
{
    enum { DIGITS = 5, EXPONENT_FOR_15_BITS = 0x8F }; /* all RAM is between $4000 and $7FFF */
    uint8_t rest[] = {TOKEN_USR,
                      0,
                      0,
                      0,
                      0,
                      0,
                      NUMBER_FOLLOWS,
                      EXPONENT_FOR_15_BITS,
                      (uint8_t)(entry >> 7 & 0x7F),
                      (uint8_t)(entry << 1),
                      0,
                      0};
    for (size_t at = DIGITS; at > 0; at--, entry /= 10)
        rest[at] = (uint8_t)(CHAR_ZERO + entry % 10);
    add_line(image, 2, TOKEN_RAND, rest, sizeof rest);
}

static void add_display(buffer *image, const machine_model *model)
{
    const size_t width = model->ram_size >= SMALLEST_FULL_DISPLAY ? TEXT_COLUMNS : 0;
    buffer_number(image, ZX81_NEWLINE, 1);
    for (int row = 0; row < TEXT_ROWS; row++) {
        memset(buffer_extend(image, width), 0, width);
        buffer_number(image, ZX81_NEWLINE, 1);
    }
}

/* As a SAVE within the program would leave them, in SLOW mode with the screen clear. */
static void set_variables(buffer *image, unsigned next_line, unsigned display)
{
    const unsigned end = here(image);
    const unsigned words[][2] = {
        {ZX81_D_FILE, display}, {ZX81_DF_CC, display + 1}, {ZX81_VARS, end - 1},
        {ZX81_E_LINE, end},     {ZX81_STKBOT, end},        {ZX81_STKEND, end},
        {MEM, MEMBOT},          {CH_ADD, next_line - 1},   {ZX81_DF_SZ, 2},
        {ZX81_LAST_K, 0xFFFF},  {ZX81_DEBOUNCE, 0x37FF},   {ZX81_NXTLIN, next_line},
        {T_ADDR, 0x0C8D},       {ZX81_FRAMES, 0xFFFF},     {PR_CC, 0xBC},
        {ZX81_S_POSN, 0x1821},  {ZX81_CDFLAG, 0x40},       {PRBUFF_END, ZX81_NEWLINE},
    };
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        image->data[words[i][0] - P_FILE_START] = (uint8_t)words[i][1];
        image->data[words[i][0] - P_FILE_START + 1] = (uint8_t)(words[i][1] >> 8);
    }
}

bool p_file_wrap(buffer *image, const buffer *code, uint16_t entry, const machine_model *model,
                 diag *err)
{
    enum { VARIABLES_SIZE = ZX81_PROGRAM - P_FILE_START };
    buffer_truncate(image, 0);
    memset(buffer_extend(image, VARIABLES_SIZE), 0, VARIABLES_SIZE);
    add_line(image, 1, TOKEN_REM, code->data, code->size);
    const unsigned next_line = here(image);
    add_usr_line(image, entry);
    const unsigned display = here(image);
    add_display(image, model);
    buffer_number(image, END_OF_VARIABLES, 1);
    set_variables(image, next_line, display);
    return fits(image->size, ROOM_TO_INTERPRET, model, err);
}
