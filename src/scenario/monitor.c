#include "scenario/monitor.h"

#include <inttypes.h>

void monitor_add_invariants(monitor *watcher, const probe_list *probes)
{
    for (size_t i = 0; i < probes->count; i++)
        LIST_PUSH(watcher->invariants)->check = &probes->items[i];
}

void monitor_add_budget(monitor *watcher, const act *step)
{
    LIST_PUSH(watcher->budgets)->step = step;
}

void monitor_mark(const monitor *watcher, machine *m)
{
    for (size_t i = 0; i < watcher->invariants.count; i++) {
        const probe *check = watcher->invariants.items[i].check;
        if (check->at_text)
            machine_set_marks(m, check->at.address, 1, MARK_BREAK);
    }
    for (size_t i = 0; i < watcher->budgets.count; i++) {
        const budget *limit = &watcher->budgets.items[i];
        machine_set_marks(m, limit->step->where.address, 1, MARK_BREAK);
        if (limit->inside)
            machine_set_marks(m, limit->return_address, 1, MARK_BREAK);
    }
}

finding *monitor_fail_check(finding_list *findings, finding_kind kind, const expr *check,
                            const machine *m, uint32_t frame)
{
    buffer message = {};
    buffer_printf(&message, "%s %s, frame %u: ", finding_kind_name(kind), expr_text(check), frame);
    expr_explain(&message, check, m, frame);
    finding *found = finding_add(findings, kind, m->state.now, buffer_take_text(&message));
    found->frame = frame;
    found->value = check;
    return found;
}

static void check_invariant(invariant *rule, const machine *m, unsigned stop,
                            finding_list *findings)
{
    const uint32_t frame = stop_frame(m, stop);
    int64_t value;
    if (rule->broken || !probe_is_due(rule->check, m, stop))
        return;
    rule->taken = true;
    if (expr_eval(rule->check->value, m, frame, &value) && value)
        return;
    rule->broken = true;
    finding *found = monitor_fail_check(findings, FINDING_ALWAYS, rule->check->value, m, frame);
    found->probe = rule->check;
    found->origin = rule->check->origin;
}

static void begin_call(budget *limit, machine *m)
{
    const uint16_t sp = m->state.cpu.pair[Z80_SP];
    limit->taken = limit->inside = true;
    limit->return_address = machine_peek_word(m, sp);
    limit->return_sp = (uint16_t)(sp + 2);
    limit->entered = machine_elapsed(m);
    machine_set_marks(m, limit->return_address, 1, MARK_BREAK);
}

void monitor_time_current_call(monitor *watcher, machine *m)
{
    budget *limit = &watcher->budgets.items[watcher->budgets.count - 1];
    if (m->state.arrived && machine_is_at(m, limit->step->where))
        begin_call(limit, m);
}

/* A call that does not return breaks its budget too, at the end of a frame or of the run. */
static void follow_call(budget *limit, const machine *m, unsigned stop, finding_list *findings)
{
    const act *step = limit->step;
    const uint64_t spent = machine_elapsed(m) - limit->entered;
    const bool back = (stop & STOP_BREAK) && machine_pc(m) == limit->return_address &&
                      m->state.cpu.pair[Z80_SP] == limit->return_sp;
    limit->inside = !back;
    if (spent <= step->value || !(back || (stop & STOP_FRAME) || !stop))
        return;
    limit->broken = true;
    finding *found =
        finding_add(findings, FINDING_BUDGET, m->state.now,
                    mem_format("budget of %s, frame %u: %s %" PRIu64 " T-states, and may take %u",
                               step->text, stop_frame(m, stop),
                               back ? "it took" : "it has not returned after", spent, step->value));
    found->frame = stop_frame(m, stop);
    found->step = step;
    found->origin = step->origin;
}

static void check_budget(budget *limit, machine *m, unsigned stop, finding_list *findings)
{
    if (limit->inside)
        follow_call(limit, m, stop, findings);
    if (!limit->inside && (stop & STOP_BREAK) && machine_is_at(m, limit->step->where))
        begin_call(limit, m);
}

static void fail_fault(const monitor *watcher, const machine *m, unsigned stop, unsigned faults,
                       finding_list *findings)
{
    const machine_stop fault = 1U << __builtin_ctz(faults);
    buffer message = {};
    buffer_printf(&message, "frame %u: ", stop_frame(m, stop));
    machine_describe_fault(m, fault, &message);
    if (fault == STOP_LOCKED) {
        buffer_puts(&message, " at ");
        symbols_describe(&message, watcher->symbols,
                         machine_place(m, (uint16_t)(machine_pc(m) - 1)), true);
    }
    finding_add(findings, FINDING_FAULT, m->state.now, buffer_take_text(&message))->frame =
        stop_frame(m, stop);
}

bool monitor_check(monitor *watcher, machine *m, unsigned stop, finding_list *findings)
{
    for (size_t i = 0; i < watcher->invariants.count; i++)
        check_invariant(&watcher->invariants.items[i], m, stop, findings);
    for (size_t i = 0; i < watcher->budgets.count; i++)
        if (!watcher->budgets.items[i].broken)
            check_budget(&watcher->budgets.items[i], m, stop, findings);
    const unsigned faults = m->state.events & STOP_FAULTS & ~watcher->excused;
    if (faults)
        fail_fault(watcher, m, stop, faults, findings);
    return !faults;
}

void monitor_note_idle(const monitor *watcher, string_list *notes)
{
    for (size_t i = 0; i < watcher->invariants.count; i++) {
        const probe *check = watcher->invariants.items[i].check;
        if (!watcher->invariants.items[i].taken)
            string_list_take(notes, mem_format("always %s was never checked: %s%s",
                                               expr_text(check->value),
                                               check->at_text ? "the program did not reach "
                                                              : "no frame ended after it",
                                               check->at_text ? check->at_text : ""));
    }
    for (size_t i = 0; i < watcher->budgets.count; i++)
        if (!watcher->budgets.items[i].taken)
            string_list_take(notes,
                             mem_format("the budget of %s was never checked: nothing called it",
                                        watcher->budgets.items[i].step->text));
}

void monitor_free(monitor *watcher)
{
    LIST_FREE(watcher->invariants);
    LIST_FREE(watcher->budgets);
}
