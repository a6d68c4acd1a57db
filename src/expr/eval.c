/* Finds the value of a compiled expression. It runs every frame, so it allocates nothing. */
#include "expr/tree.h"

enum { BITMAP_START = 0x4000, ATTRIBUTES_START = 0x5800, SECOND_SCREEN_BANK = 7, VALUE_BITS = 64 };

[[gnu::cold]] static int64_t no_value(expr_run *run, const expr_node *node, const char *cause)
{
    if (!run->fault) {
        run->fault = node;
        run->cause = cause;
    }
    return 0;
}

static int64_t operand(expr_run *run, const expr_node *node, size_t index)
{
    const expr_node *inner = expr_operand(run->compiled, node, index);
    return inner->op == OP_CONSTANT ? inner->value : expr_run_node(run, inner);
}

static bool within(int64_t value, int64_t count)
{
    return value >= 0 && value < count;
}

static void note_read(expr_run *run, place where)
{
    if (UNLIKELY(run->reads))
        *LIST_PUSH(*run->reads) = where;
}

static uint8_t read_byte(expr_run *run, uint16_t address, int8_t bank)
{
    const place where = address < PAGED_START ? place_at(address) : (place){address, bank};
    note_read(run, where);
    return machine_peek_place(run->m, where);
}

static int64_t read_memory(expr_run *run, const expr_node *node)
{
    uint16_t address = (uint16_t)operand(run, node, 0);
    int64_t bank = node->value;
    if (node->operand_count == 2) {
        bank = operand(run, node, 1);
        if (!within(bank, SPECTRUM_BANKS))
            return no_value(run, node, "names a bank outside 0 to 7");
        address |= PAGED_START;
    }
    const uint8_t low = read_byte(run, address, (int8_t)bank);
    if (node->op == OP_PEEK)
        return low;
    return low | read_byte(run, (uint16_t)(address + 1), (int8_t)bank) << 8;
}

/* Where an address of a Spectrum's first screen is on the screen that is showing. */
static place on_screen(const machine *m, int64_t address)
{
    if (m->state.spectrum.paging & PAGING_SCREEN)
        return (place){(uint16_t)(address | PAGED_START), SECOND_SCREEN_BANK};
    return place_at((uint16_t)address);
}

static int64_t read_attribute(expr_run *run, const expr_node *node)
{
    const int64_t row = operand(run, node, 0);
    const int64_t column = operand(run, node, 1);
    if (!within(row, TEXT_ROWS) || !within(column, TEXT_COLUMNS))
        return no_value(run, node, "is outside rows 0 to 23 and columns 0 to 31");
    const place where = on_screen(run->m, ATTRIBUTES_START + row * TEXT_COLUMNS + column);
    return read_byte(run, where.address, where.bank);
}

static int64_t read_pixel(expr_run *run, const expr_node *node)
{
    const int64_t x = operand(run, node, 0);
    const int64_t y = operand(run, node, 1);
    if (!within(x, PAPER_WIDTH) || !within(y, PAPER_HEIGHT))
        return no_value(run, node, "is outside x 0 to 255 and y 0 to 191");
    if (!run->m->model->is_zx81) {
        /* The bitmap is ordered by third of the screen, then line of the cell, then row. */
        const int64_t line = (y & 0xC0) | (y & 0x07) << 3 | (y & 0x38) >> 3;
        note_read(run, on_screen(run->m, BITMAP_START + line * TEXT_COLUMNS + x / 8));
    }
    place cell;
    if (run->reads && machine_cell_place(run->m, (unsigned)y / 8, (unsigned)x / 8, &cell))
        note_read(run, cell);
    return machine_pixel(run->m, (unsigned)x, (unsigned)y);
}

static bool row_holds(const uint16_t *row, const uint32_t *wanted)
{
    for (size_t start = 0; start < TEXT_COLUMNS; start++) {
        size_t same = 0;
        while (wanted[same] && start + same < TEXT_COLUMNS && row[start + same] == wanted[same])
            same++;
        if (!wanted[same])
            return true;
    }
    return false;
}

/* Out of line, to keep the screen's text out of every level of the recursion. */
[[gnu::noinline]] static bool screen_shows(const machine *m, const uint32_t *wanted)
{
    screen_text screen;
    machine_read_text(m, &screen);
    for (size_t row = 0; row < TEXT_ROWS; row++)
        if (row_holds(screen.cell[row], wanted))
            return true;
    return false;
}

static int64_t negated(int64_t value)
{
    return (int64_t)(0 - (uint64_t)value);
}

static int64_t divide(expr_run *run, const expr_node *node, int64_t left, int64_t right)
{
    if (right == 0)
        return no_value(run, node, "divides by zero");
    if (right == -1) /* C leaves INT64_MIN / -1 undefined */
        return node->op == OP_DIVIDE ? negated(left) : 0;
    return node->op == OP_DIVIDE ? left / right : left % right;
}

static int64_t shift(expr_run *run, const expr_node *node, int64_t left, int64_t count)
{
    if (count < 0)
        return no_value(run, node, "shifts by a negative count");
    if (node->op == OP_SHIFT_LEFT)
        return count < VALUE_BITS ? (int64_t)((uint64_t)left << count) : 0;
    count = MIN(count, VALUE_BITS - 1);
    return left < 0 ? ~(~left >> count) : left >> count;
}

static int64_t combine(expr_run *run, const expr_node *node)
{
    const int64_t left = operand(run, node, 0);
    const int64_t right = operand(run, node, 1);
    switch (node->op) {
    case OP_MULTIPLY: return (int64_t)((uint64_t)left * (uint64_t)right);
    case OP_ADD: return (int64_t)((uint64_t)left + (uint64_t)right);
    case OP_SUBTRACT: return (int64_t)((uint64_t)left - (uint64_t)right);
    case OP_DIVIDE:
    case OP_MODULO: return divide(run, node, left, right);
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT: return shift(run, node, left, right);
    case OP_LESS: return left < right;
    case OP_AT_MOST: return left <= right;
    case OP_GREATER: return left > right;
    case OP_AT_LEAST: return left >= right;
    case OP_EQUAL: return left == right;
    case OP_UNEQUAL: return left != right;
    case OP_BIT_AND: return left & right;
    case OP_BIT_XOR: return left ^ right;
    default: return left | right;
    }
}

int64_t expr_run_node(expr_run *run, const expr_node *node)
{
    const machine *m = run->m;
    switch (node->op) {
    case OP_CONSTANT: return node->value;
    case OP_REGISTER: return z80_register_get(&m->state.cpu, (int)node->value);
    case OP_FRAME: return run->frame;
    case OP_TSTATE: return m->state.now.tstate;
    case OP_BORDER: return m->state.spectrum.ula_out & ULA_BORDER;
    case OP_BANK: return machine_bank(m);
    case OP_EVENT: return (m->state.events & node->value) != 0;
    case OP_PEEK:
    case OP_WORD: return read_memory(run, node);
    case OP_ATTR: return read_attribute(run, node);
    case OP_PIXEL: return read_pixel(run, node);
    case OP_SHOWS: return screen_shows(m, &run->compiled->characters.items[node->value]);
    case OP_NEGATE: return negated(operand(run, node, 0));
    case OP_IDENTITY: return operand(run, node, 0);
    case OP_NOT: return !operand(run, node, 0);
    case OP_COMPLEMENT: return ~operand(run, node, 0);
    case OP_AND: return operand(run, node, 0) && operand(run, node, 1);
    case OP_OR: return operand(run, node, 0) || operand(run, node, 1);
    case OP_CHOOSE: return operand(run, node, operand(run, node, 0) ? 1 : 2);
    default: return combine(run, node);
    }
}

bool expr_eval(const expr *compiled, const machine *m, uint32_t frame, int64_t *value)
{
    expr_run run = {.compiled = compiled, .m = m, .frame = frame};
    const int64_t result = expr_run_node(&run, expr_root(compiled));
    *value = run.fault ? 0 : result;
    return !run.fault;
}
