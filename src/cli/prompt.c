#include "cli/prompt.h"

#include <errno.h>
#include <histedit.h>
#include <locale.h>
#include <string.h>
#include <unistd.h>

#include "base/lazy.h"
#include "base/mem.h"

#define LIBEDIT(name) LAZY(LIBEDIT_SONAME, name)

enum { HISTORY_LINES = 1000 };

struct prompt {
    char *text;
    prompt_words *words;
    EditLine *editor; /* nullptr for a pipe */
    History *past;
    char *line;
    size_t line_room;
};

static prompt *owner_of(EditLine *editor)
{
    void *owner = nullptr;
    LIBEDIT(el_get)(editor, EL_CLIENTDATA, &owner);
    return owner;
}

static char *prompt_text(EditLine *editor)
{
    return owner_of(editor)->text;
}

static unsigned char complete(EditLine *editor, int key)
{
    const prompt *self = owner_of(editor);
    const LineInfo *line = LIBEDIT(el_line)(editor);
    const size_t typed = (size_t)(line->cursor - line->buffer);
    const char *found = nullptr;
    (void)key;
    for (size_t i = 0; self->words(i); i++) {
        if (strncmp(self->words(i), line->buffer, typed) != 0)
            continue;
        if (found)
            return CC_ERROR;
        found = self->words(i);
    }
    if (!found)
        return CC_ERROR;
    LIBEDIT(el_insertstr)(editor, found + typed);
    LIBEDIT(el_insertstr)(editor, " ");
    return CC_REFRESH;
}

prompt *prompt_open(const char *text, prompt_words *words, diag *err)
{
    const bool is_terminal = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    if (is_terminal && !lazy_load(LIBEDIT_SONAME, err))
        return nullptr;
    prompt *self = mem_alloc(sizeof *self);
    self->text = mem_string(text);
    self->words = words;
    if (!is_terminal)
        return self;
    setlocale(LC_CTYPE, ""); /* without it, the editor drops accented letters */
    self->editor = LIBEDIT(el_init)("zxgold", stdin, stdout, stderr);
    self->past = LIBEDIT(history_init)();
    if (!self->editor || !self->past)
        abort();
    HistEvent event;
    LIBEDIT(history)(self->past, &event, H_SETSIZE, HISTORY_LINES);
    LIBEDIT(history)(self->past, &event, H_SETUNIQUE, 1);
    LIBEDIT(el_set)(self->editor, EL_CLIENTDATA, self);
    LIBEDIT(el_set)(self->editor, EL_EDITOR, "emacs");
    LIBEDIT(el_set)(self->editor, EL_SIGNAL, 1);
    LIBEDIT(el_set)(self->editor, EL_PROMPT, prompt_text);
    LIBEDIT(el_set)(self->editor, EL_HIST, LIBEDIT(history), self->past);
    LIBEDIT(el_set)(self->editor, EL_ADDFN, "complete", "Complete a command", complete);
    LIBEDIT(el_set)(self->editor, EL_BIND, "^I", "complete", nullptr);
    LIBEDIT(el_set)(self->editor, EL_BIND, "^R", "em-inc-search-prev", nullptr);
    LIBEDIT(el_source)(self->editor, nullptr);
    return self;
}

void prompt_close(prompt *self)
{
    if (self->editor) {
        LIBEDIT(el_end)(self->editor);
        LIBEDIT(history_end)(self->past);
    }
    free(self->text);
    free(self->line);
    free(self);
}

bool prompt_is_terminal(const prompt *self)
{
    return self->editor;
}

const char *prompt_read(prompt *self)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (!self->editor) {
        if (getline(&self->line, &self->line_room, stdin) < 0)
            /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): self owns the line */
            return nullptr;
        const size_t mark = strlen(byte_order_mark);
        return self->line + (strncmp(self->line, byte_order_mark, mark) == 0 ? mark : 0);
    }
    int count = 0;
    HistEvent event;
    /* libedit would prompt first, and a key that came in between would miss the editor. */
    LIBEDIT(el_set)(self->editor, EL_PREP_TERM, 1);
    const char *line = LIBEDIT(el_gets)(self->editor, &count);
    const bool interrupted = count < 0 && errno == EINTR;
    if (!line)
        putchar('\n');
    else if (*line != '\n')
        LIBEDIT(history)(self->past, &event, H_ENTER, line);
    return interrupted ? "#" : line;
}
