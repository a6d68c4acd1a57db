"""What each step does, and when: the tables of docs/scenarios.md."""

from verdict_support import VerdictCase


class StepCase(VerdictCase):
    def program(self, body):
        self.write("scenarios/game.asm", "        org $8000\n" + body.replace("; ", "\n "))

    def after(self, steps, *expressions, options=()):
        self.steps(*steps)
        return self.values("scenarios/s.json", *expressions, options=options)

    def played(self, *steps, status=0, **keys):
        self.steps(*steps, **keys)
        done = self.zxgold("run", "scenarios/s.json", status=status)
        return done.stdout + done.stderr


class Time(StepCase):
    def test_frame_and_wait(self):
        self.assertEqual(self.after([{"frame": 7}, {"wait": 5}, {"frame": 12}], "frame"), [12])

    def test_other_steps_take_none(self):
        self.played({"frame": 3, "press": "P"}, {"screen": "s"}, {"trace": "t"}, {"sound": "n"},
                    {"poke": "score", "value": 1}, {"expect": "frame == 3 && tstate < 4"})

    def test_a_frame_that_is_past_is_an_error_at_its_step(self):
        steps = [{"until": "peek(ticks) == 9"}, {"frame": 4}]
        self.assertRegex(self.played(*steps, status=2), r"s.json:\d+: step 2: frame 4 is past")
        self.assertRegex(self.played(setup=steps, status=2), r"s.json:\d+: setup step 2: frame 4")

    def test_the_run_ends_when_all_that_began_is_over(self):
        for step, end in (({"press": "P"}, 5), ({"press": "P", "for": 9}, 11), ({"screen": "s"}, 3),
                          ({"screen": "s", "now": True}, 2), ({"trace": "t", "for": 4}, 6),
                          ({"sound": "n"}, 52)):
            with self.subTest(step):
                self.assertEqual(self.after([{"frame": 2, **step}], "frame"), [end])

    def test_frames_runs_exactly_that_many(self):
        steps = [{"frame": 5, "press": "P", "for": 20}, {"frame": 30}]
        for frames, score in ((0, 0), (8, 3), (40, 20)):
            found = self.after(steps, "frame", "peek(score)", options=("--frames", frames))
            self.assertEqual(found, [frames, score])
        self.assertEqual(self.after([{"frame": 30, "expect": "peek(score) == 1"}], "frame",
                                    options=("--frames", 29)), [29])


class Waiting(StepCase):
    def test_until_is_tested_at_the_end_of_each_frame(self):
        self.assertEqual(self.after([{"until": "frame == 4", "within": 5}], "frame"), [5])
        self.assertEqual(self.after([{"frame": 2, "until": "peek(score) == 0"}], "frame"), [3])

    def test_until_fails_after_within_and_ends_the_run(self):
        text = self.played({"until": "frame == 4", "within": 4}, {"expect": "!frame"}, status=1)
        self.assertIn("not reached within 4 frames", text)
        self.assertNotIn("expect", text)
        self.assertIn("within 500 frames", self.played({"until": "peek(score)"}, status=1))

    def test_reach_stops_before_the_instruction(self):
        self.played({"press": "P"}, {"reach": "count + 5"},
                    {"expect": "pc == count + 5 && a == 1 && peek(score) == 0"})

    def test_a_second_reach_runs_on(self):
        self.played({"press": "P"}, {"reach": "count"}, {"reach": "count"},
                    {"expect": "peek(score) == 1"})

    def test_the_rest_of_the_frame_comes_before_what_is_counted(self):
        reach = {"frame": 5, "reach": "loop"}
        self.assertEqual(self.after([reach, {"wait": 2}], "frame"), [8])
        self.assertEqual(self.after([reach, {"press": "P", "for": 2}], "peek(score)"), [2])
        self.assertIn("frame 5 is past", self.played(reach, {"frame": 5}, status=2))


class Acting(StepCase):
    def test_overlapping_presses_hold_until_the_last_ends(self):
        self.assertEqual(self.after([{"frame": 2, "press": "p", "for": 6},
                                     {"frame": 4, "press": ["P", "Q"], "for": 1}, {"frame": 20}],
                                    "peek(score)"), [6])

    def test_poke_and_set_act_at_once(self):
        self.played({"press": "P"}, {"reach": "count + 3"}, {"set": {"A": 40, "R": 5}},
                    {"poke": "table", "value": [1, -1]},
                    {"expect": "r == 5 && word(table) == $FF01"},
                    {"reach": "loop"}, {"expect": "peek(score) == 41"})


class Checking(StepCase):
    def test_each_failed_expect_shows_its_operands(self):
        text = self.played({"frame": 3, "press": "P"}, {"wait": 3},
                           {"expect": "peek(score) == peek(spare)"}, {"expect": "1 / peek(spare)"},
                           status=1)
        self.assertIn("peek(score) is 3, peek(spare) is 0", text)
        self.assertIn("expect 1 / peek(spare)", text)

    def test_always_is_reported_once_at_its_first_frame(self):
        text = self.played({"frame": 3, "press": "P", "for": 9}, always="peek(score) < 2", status=1)
        self.assertEqual(text.count("always peek(score) < 2, frame"), 1)
        self.assertIn("frame 4: peek(score) is 2", text)

    def test_always_as_a_step_holds_from_there_on(self):
        opening = [{"frame": 3, "press": "P"}, {"wait": 3}]
        self.played(*opening, {"always": "peek(score) == 3"}, {"wait": 5})
        self.played(*opening, {"always": "peek(score) == 3"}, {"press": "P"}, status=1)

    def test_always_at_sees_what_the_frames_end_hides(self):
        self.played({"press": "B"}, always="c != 7")
        self.played({"press": "B"}, {"reach": "edge"}, always={"expr": "c != 7", "at": "edge"},
                    status=1)

    def test_a_check_that_never_came_due_is_noted(self):
        self.accept({"budget": "beep", "tstates": 1}, {"wait": 3}, {"always": "peek(score)"},
                    always={"expr": "a == 0", "at": "count"}, watch={"expr": "a", "at": "edge"})
        notes = "\n".join(self.passes()["notes"])
        for words in ("budget of beep was never", "did not reach count", "no frame ended",
                      "at edge was never taken"):
            self.assertIn(words, notes)


class Budgets(StepCase):
    COUNT = 13 + 7 + 13 + 10

    def test_the_limit_is_exact_and_includes_the_return(self):
        self.played({"budget": "count", "tstates": self.COUNT}, {"press": "P"})
        text = self.played({"budget": "count", "tstates": self.COUNT - 1}, {"press": "P"}, status=1)
        self.assertEqual(text.count(f"it took {self.COUNT} T-states, and may take 42"), 1)

    def test_earlier_calls_do_not_count_but_the_one_just_reached_does(self):
        tight = {"budget": "count", "tstates": 1}
        self.played({"press": "P"}, {"wait": 3}, tight, {"wait": 3})
        self.played({"frame": 2, "press": "P", "for": 1}, {"reach": "count"}, tight, status=1)

    def test_a_call_that_does_not_return_fails(self):
        self.program("call spin; spin: ld b,0; djnz $; late: jr $")
        for last in ({"wait": 2}, {"reach": "late"}):
            text = self.played({"budget": "spin", "tstates": 100}, last, status=1)
            self.assertIn("has not returned after", text)

    def test_a_recursive_routine_is_timed_from_outside(self):
        self.program("di; ld b,3; call down; jr $; down: dec b; call nz,down; ret")
        text = self.played({"budget": "down", "tstates": 1}, {"wait": 1}, status=1)
        self.assertIn(f"it took {3 * (4 + 10) + 17 + 17 + 10} T-states", text)


class Faults(StepCase):
    LATE = "ei; ld b,9; idle: halt; djnz idle; "
    ENDINGS = {"locked": ("end_: di; halt", "end_", "locked up"),
               "reset": ("jp 0", 0, "reset"),
               "basic_error": ("rst 8; db 3", 8, "BASIC error 4")}

    def test_each_fails_by_name_unless_waited_for(self):
        for name, (code, address, words) in self.ENDINGS.items():
            with self.subTest(name):
                self.program(self.LATE + code)
                self.assertIn(words, self.played({"wait": 30}, status=1))
                self.played({"until": name}, {"wait": 3})
                self.played({"reach": address}, {"wait": 3})

    def test_waiting_for_one_excuses_no_other(self):
        self.program(self.LATE + "di; halt")
        self.assertIn("locked up", self.played({"until": "reset"}, status=1))

    def test_an_until_that_has_ended_excuses_nothing(self):
        self.program(self.LATE + "di; halt")
        text = self.played({"until": "locked || b == 5"}, {"wait": 30}, status=1)
        self.assertIn("locked up", text)

    def test_reaching_an_ordinary_halt_excuses_nothing(self):
        self.program(self.LATE + "di; halt")
        self.assertIn("locked up", self.played({"reach": "idle"}, {"wait": 30}, status=1))

    def test_returning_is_no_failure(self):
        self.program(self.LATE + "ret")
        self.played({"frame": 5, "expect": "!returned"}, {"frame": 30, "expect": "returned"})

    def test_a_run_that_faults_cannot_be_accepted(self):
        self.program(self.LATE + "di; halt")
        self.steps({"screen": "early"}, {"wait": 30})
        self.zxgold("accept", status=1)
        self.assertEqual(self.goldens(), {})
