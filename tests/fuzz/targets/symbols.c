/* A symbol file; or, with a form feed between them, an assembly source and pasmo's listing of it.
 */
#include <string.h>

#include "fuzz/fuzz.h"
#include "symbols/build.h"
#include "symbols/source.h"

static const char *const samples[] = {
    "player_x\tEQU 08007H\n00000000\tEQU 08008H\n",
    "; sjasmplus\r\nplayer_x: EQU 0x00008007\r\nlives:\tequ $8008\r\n",

    "WIDTH = $0020 ; const, local, , game, , game.c:1\n"
    "__C_LINE_6_game_2ec = $8009 ; addr, local, , game, code_compiler, game.c::main::0::1:6\n"
    "_level = $03C000 ; addr, public, , data, BANK_3, C:\\work\\data.asm:7\n",

    "|SLD.data.version|1\ng.asm|1||0|-1|-1|Z|pages.size:16384,pages.count:8,slots.count:4\n"
    "g.asm|2||0|-1|32|L|,SIZE,,+equ\ng.asm|4||0|2|32768|F|hero.move\ng.asm|5||0|2|32768|T|\n"
    "g.asm|6||0|6|49152|L|hero,move,again,+used\ng.asm|7||0|-1|3|D|LIVES\n",

    "DEF s__CODE 0x8000\nDEF C$m.c$2$0_0$2 0x8000\nDEF Fm$bump$0$0 0x8000\nDEF _main 0x1800C\n",

    "  org 32768\nSIZE equ 2\nclear macro what\n  local skip\nskip: ld what,0\n  endm\n"
    "start: clear a\n  rept SIZE\n  nop\n  endm\n  if SIZE\n  db \"a;b\",1\n  else\n  ret\n"
    "  endif\n  include \"empty\"\n  incbin empty\n  end start\n\f"
    "\t\tORG 8000\nSIZE\t\tEQU 0002\nDefining MACRO clear\nParams: what\n8000:\t\tlabel start\n"
    "Expanding MACRO clear\nwhat= A\n\t\tLOCAL skip\n8000:\t\tlocal label skip\n8000:3E00\tLD A, "
    "00\n"
    "\t\tENDM\n\t\tEnd of MACRO clear\n\t\tREPT 2\n8002:00\t\tNOP\n\t\tENDM\n8003:00\t\tNOP\n"
    "\t\tENDM\n\t\tIF (true)\n8004:613B6201\tDEFB of 4 bytes\n\t\tELSE\n- RET\n\t\tENDIF\n"
    "\t\tINCBIN empty\n8008:\t\tEND 8000\nEmiting raw binary from 8000 to 8007\n",
};

/* Without its includes, which are not in the scratch folder. */
static void add_source(seed_list *seeds, const char *path, const buffer *bytes)
{
    (void)path;
    if (!strcasestr(buffer_text(bytes), "include") && !strpbrk(buffer_text(bytes), "/\\"))
        buffer_puts(fuzz_add(seeds, bytes->data, bytes->size), "\f");
}

void fuzz_seeds(seed_list *seeds)
{
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        fuzz_add_text(seeds, samples[i]);
    fuzz_each_file(seeds, "scenarios/spirals/src/*.asm", add_source);
}

static bool read_source(symbol_table *table, reader text, reader listing, diag *err)
{
    /* So that it includes nothing from outside the scratch folder. */
    if (memchr(text.data, '/', text.size) || memchr(text.data, '\\', text.size))
        return diag_fail(err, "not tried");
    assembly_source source = {};
    const bool ok = source_read(&source, table, fuzz_file("game.asm", text.data, text.size), err);
    if (ok) {
        char *lines = mem_copy(listing.data, listing.size);
        if (!source.has_org)
            source_put_org(&source, 0x8000);
        listing_follow(table, &source, lines);
        symbols_index(table);
        free(lines);
    }
    source_free(&source);
    return ok;
}

bool fuzz_one(const buffer *bytes)
{
    reader text = reader_over(bytes->data, bytes->size);
    const reader listing = fuzz_split(&text);
    symbol_table table = {};
    diag err = {{0}};
    const bool ok =
        text.size < bytes->size
            ? read_source(&table, text, listing, &err)
            : symbols_read_file(&table, fuzz_file("game.sym", text.data, text.size), &err);
    if (ok)
        fuzz_use_symbols(&table);
    symbols_free(&table);
    return fuzz_outcome(ok, &err);
}
