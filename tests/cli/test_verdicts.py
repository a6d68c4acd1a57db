"""What passes, what fails, and who gets the blame: docs/goldens.md, row by row."""

import json
import shutil
import struct
import subprocess
import zlib

from harness import ROOT
from verdict_support import VerdictCase

PROGRAM = "the program changed; the emulator did not"
SCENARIO = "the scenario changed; the emulator did not"
EMULATOR = "the emulator changed; the program did not"
BOTH = "the program and the emulator changed"
GOLDEN = "a golden file changed; the emulator did not"
AS_ACCEPTED = "the program, its inputs and the emulator are as accepted"

SCORE = {"frame": 5, "press": "P"}
SHOT = {"frame": 10, "screen": "shot"}
WINDOW = {"frame": 5, "trace": "window", "for": 2}
TICKS = ["peek(ticks)"]
SLOWER = "ld bc,6000\nslow: dec bc\n ld a,b\n or c\n jr nz,slow"  # three frames to each turn
LAST_HASH = slice(-13, -5)  # of the last capture in a recording


class ManyScreens(VerdictCase):
    def test_early_and_late_ones_are_compared_alike(self):
        shots = [{"frame": 2 * n, "screen": f"s{n}"} for n in range(1, 13)]
        self.accept({"press": "P", "for": 30}, *shots)
        self.passes()
        self.build(step=2)
        self.fails(PROGRAM, *["screen"] * len(shots))


class NothingChanged(VerdictCase):
    def test_an_emulator_change_is_placed_in_its_frame(self):
        self.accept(SCORE, {"frame": 10}, watch=TICKS)
        self.age_emulator()
        self.assertIn("frame 5: ", self.fails(EMULATOR, "digest")[0])

    def test_a_trace_pins_it_to_an_instruction(self):
        self.accept(SCORE, WINDOW)
        self.age_emulator()
        self.assertIn("add a,", self.fails(EMULATOR, "digest", "trace")[1].lower())

    def test_a_change_in_an_unfinished_last_frame_counts(self):
        self.accept(SCORE, {"reach": "count + 5"}, watch=TICKS)
        self.age_emulator()
        self.fails(EMULATOR, "digest")

    def test_wording_does_not_count(self):
        self.accept({"reach": "$8001"}, SCORE, SHOT,
                    watch=["peek(ticks + 0)", {"expr": "a", "at": "$8001"}])
        goldens = self.goldens()
        self.steps({"reach": 32769, "note": "the loop"}, {"frame": "$5"},
                   {"press": ["p"], "for": 3}, SHOT, description="Reworded", machine="48k",
                   watch=["PEEK( ticks+$00 )", {"at": "0x8001", "expr": "A"}])
        self.passes()
        self.zxgold("accept")
        self.assertEqual(self.goldens(), goldens)

    def test_other_steps_to_the_same_effect_are_not_blamed(self):
        self.accept(SCORE, {"frame": 10}, watch=TICKS)
        self.age_emulator()
        self.steps({"wait": 5}, {"press": "P"}, {"wait": 5}, watch=TICKS)
        self.fails(EMULATOR, "digest")

    def test_a_new_check_that_fails_blames_nothing(self):
        self.accept(SCORE, SHOT)
        self.steps(SCORE, SHOT, {"expect": "peek(score) == 9"})
        self.fails(AS_ACCEPTED, "expect")

    def test_a_golden_from_another_build_is_blamed_itself(self):
        for name, kind in (("golden/s/shot.png", "screen"), ("traces/s/window.zxt", "trace")):
            with self.subTest(name):
                self.build(step=2)
                self.accept(SCORE, WINDOW, SHOT)
                other = (self.folder / name).read_bytes()
                self.build()
                self.zxgold("accept")
                self.write(name, other)
                self.fails(GOLDEN, kind)

    def test_what_only_a_trace_shows_is_blamed_on_the_emulator(self):
        self.build(step=2)
        self.accept(SCORE, WINDOW)
        trace = (self.folder / "traces/s/window.zxt").read_bytes()
        its_hash = self.recorded()[LAST_HASH]
        self.build()
        self.zxgold("accept")
        self.write("traces/s/window.zxt", trace)
        body = bytearray(self.recorded())
        body[LAST_HASH] = its_hash
        self.record(bytes(body))
        self.fails(EMULATOR, "trace")


class ProgramChanged(VerdictCase):
    def test_an_edit_that_changes_nothing_seen_passes(self):
        self.accept(SCORE, WINDOW, SHOT, {"press": "B"}, {"sound": "beep", "for": 5},
                    watch=["peek(score)", "word(cursor)"])
        self.build(padding=37, spare=9)
        self.passes()

    def test_each_kind_of_difference_fails_in_order_of_time(self):
        self.accept(SCORE, WINDOW, SHOT, {"expect": "peek(score) == 3"}, watch=["peek(score)"])
        self.build(step=2, padding=5)
        found = self.fails(PROGRAM, "watch", "trace", "expect", "screen")
        self.assertIn("frame 5: peek(score) is 2, was 1", found[0])
        self.assertIn("frame 10: 2 pixels differ in cell (0,0)", found[3])

    def test_a_window_fails_only_on_an_instruction_added_inside_it(self):
        self.accept(WINDOW)
        self.build(edges="20\n inc d")
        self.passes()
        self.build(extra="nop")
        self.assertIn("nop", self.fails(PROGRAM, "trace")[0])

    def test_an_address_that_has_more_than_moved_fails(self):
        self.accept({"frame": 10}, watch=["word(cursor)"])
        self.build(padding=3, offset=1)
        self.fails(PROGRAM, "watch")

    def test_a_byte_never_counts_as_moved(self):
        self.accept({"frame": 10}, watch=["peek(cursor)"])
        self.build(padding=3)
        self.fails(PROGRAM, "watch")

    def test_an_until_may_end_in_another_frame(self):
        self.accept({"until": "peek(ticks) == 9"}, {"screen": "shot"})
        self.build(extra=SLOWER)
        self.passes()
        self.zxgold("accept")
        self.build()
        self.passes()

    def test_the_emulator_changing_too_fails_an_edit_that_would_pass(self):
        self.accept(SCORE, {"frame": 10}, watch=TICKS)
        self.age_emulator()
        self.build(step=2, padding=1)
        self.fails(BOTH, "digest")

    def test_a_change_in_drawing_is_not_blamed_on_the_edit_alone(self):
        self.accept(SCORE, SHOT)
        body = bytearray(self.recorded())
        body[LAST_HASH] = bytes(8)
        self.record(bytes(body))
        self.build(step=2)
        self.assertIn("no longer draws", self.fails(BOTH, "digest", "screen")[0])

    def test_inputs_in_mid_frame_replay_as_they_were_played(self):
        for machine in ("48k", "128k", "48k-ntsc"):
            with self.subTest(machine):
                self.build()
                self.accept({"reach": "loop"}, {"set": {"R": 0, "HL": "table"}}, {"press": "P"},
                            {"reach": "count"}, {"poke": "score", "value": 7}, {"press": "B"},
                            {"reach": "edge"}, {"set": {"PC": "count"}}, {"screen": "shot"},
                            {"type": "pP"}, {"reach": "loop"}, {"poke": "ticks", "value": 0},
                            machine=machine)
                self.build(padding=2)
                self.passes()


class OnTheZx81(VerdictCase):
    """Its pictures do not keep step with frames."""

    def prints(self, character, mode=""):
        self.write("scenarios/game.asm", f" org 16514\n ld a,{character}\n rst $10\n{mode}\n"
                                         "rest: inc de\n jr rest\n")

    def test_a_changed_picture_is_blamed_on_the_program_alone(self):
        for frame in (0, 1, 2, 17, 40, 63, 64):
            for last in ({"screen": "shot"}, {"press": "P", "for": 3}):
                with self.subTest(frame=frame, last=last):
                    self.prints(38)
                    self.accept({"frame": frame}, {"reach": "rest"}, {"set": {"DE": 0}}, last,
                                machine="zx81")
                    self.prints(39)
                    self.fails(PROGRAM, "screen")

    def test_a_picture_with_no_sync_is_blank_and_says_why(self):
        self.prints(38, mode=" out ($fd),a")
        self.accept({"frame": 5, "screen": "shot"}, machine="zx81")
        self.assertIn("no sync", self.passes()["notes"][0])
        self.prints(38)
        self.fails(PROGRAM, "screen")


class ByArrival(VerdictCase):
    TURNS = [{"expr": "peek(ticks)", "at": "loop"}]
    POINTS = [{"expr": "peek(score)", "at": "count"}]

    def test_timing_does_not_matter(self):
        self.accept({"frame": 100}, watch=self.TURNS)
        self.build(extra=SLOWER)
        self.passes()
        self.zxgold("accept")
        self.build()
        self.passes()

    def test_by_frame_it_does(self):
        self.accept({"frame": 100}, watch=TICKS)
        self.build(extra=SLOWER)
        self.fails(PROGRAM, "watch")

    def test_a_value_is_named_by_its_arrival(self):
        self.accept(SCORE, watch=self.POINTS)
        self.build(step=2)
        found = self.fails(PROGRAM, "watch")
        self.assertIn("arrival 2, frame 6: peek(score) is 2, was 1", found[0])

    def test_a_late_arrival_that_is_lost_or_gained_fails(self):
        stops = {"extra": "ld a,(score)\n and a\n jr nz,loop"}
        steps = [{"frame": at, "press": "P", "for": 1} for at in (100, 150)] + [{"frame": 200}]
        self.accept(*steps, watch=self.POINTS)
        self.build(**stops)
        self.assertIn("got there 1 time, was 2", self.fails(PROGRAM, "watch")[0])
        self.zxgold("accept")
        self.build()
        self.assertIn("got there 2 times, was 1", self.fails(PROGRAM, "watch")[0])

    def test_never_arriving_fails_however_short_the_run(self):
        self.accept({"press": "P", "for": 2}, watch=self.POINTS)
        self.build(extra="jr loop")
        self.assertIn("got there 0 times", self.fails(PROGRAM, "watch")[0])


class Sound(VerdictCase):
    def setUp(self):
        super().setUp()
        self.accept({"frame": 5, "sound": "beep", "for": 6}, {"frame": 6, "press": "B", "for": 1})

    def test_within_the_tolerance_passes(self):
        for pause in (98, 102):
            self.build(pause=pause)
            self.passes()

    def test_another_pitch_fails_and_leaves_both_sounds(self):
        for pause in (94, 106):
            self.build(pause=pause)
            self.assertRegex(self.fails(PROGRAM, "sound")[0], r"note 1 is \d+ Hz, was 13\d\d Hz")
        self.assertEqual(len(list((self.folder / "zxgold-out").rglob("*.wav"))), 2)

    def test_another_length_fails(self):
        for edges in (14, 26):
            self.build(edges=edges)
            self.assertIn("note 1 lasts", self.fails(PROGRAM, "sound")[0])

    def test_silence_fails(self):
        self.build(edges="20\n ret")
        self.assertIn("note 1 is missing", self.fails(PROGRAM, "sound")[0])


class ScenarioChanged(VerdictCase):
    def test_inputs_that_change_nothing_seen_pass(self):
        self.accept(SCORE, SHOT)
        self.steps(SCORE, {"press": "Q"}, SHOT)
        self.passes()

    def test_other_keys_are_blamed(self):
        self.accept(SCORE, SHOT)
        self.steps({**SCORE, "for": 4}, SHOT)
        self.fails(SCENARIO, "screen")

    def test_another_poked_value_is_blamed(self):
        self.accept({"poke": "score", "value": 1}, SHOT)
        self.steps({"poke": "score", "value": 2}, SHOT)
        self.fails(SCENARIO, "screen")

    def test_swapped_names_are_blamed(self):
        self.accept({"screen": "one"}, SCORE, {"frame": 10, "screen": "two"})
        self.steps({"screen": "two"}, SCORE, {"frame": 10, "screen": "one"})
        self.fails(SCENARIO, "screen", "screen")

    def test_a_symbol_that_means_something_else_is_blamed(self):
        keys = {"symbols": "more.sym", "watch": ["peek(clock)"]}
        self.write("scenarios/more.sym", "clock EQU 05C78H\n")
        self.accept({"frame": 5}, **keys)
        self.write("scenarios/more.sym", "clock EQU 05C79H\n")
        self.fails(SCENARIO, "watch")

    def test_the_emulator_is_checked_over_all_of_a_run_now_cut_down(self):
        self.accept(SCORE, {"frame": 10}, watch=TICKS)
        self.age_emulator()
        self.steps({"frame": 3}, watch=TICKS)
        self.fails("the scenario and the emulator changed", "digest")


class SnapshotChanged(VerdictCase):
    def test_a_picture_is_redrawn_from_the_middle_of_a_frame(self):
        def save(colour):
            self.steps({"frame": 3, "reach": "loop"}, {"poke": "$5AFF", "value": colour})
            self.zxgold("run", "scenarios/s.json", "--snapshot", "scenarios/game.szx")
            self.steps({"screen": "first"}, program="game.szx")

        save(8)
        self.zxgold("accept")
        save(16)
        self.fails(PROGRAM, "screen")


class FirmwareChanged(VerdictCase):
    def rom(self, filler):
        """The least that can run a snapshot: it returns from each interrupt."""
        self.write("scenarios/own.rom", bytes(0x38) + b"\xfb\xc9" + bytes([filler]) * 0x3FC6)

    def test_it_fails_until_accepted_with_both_names_and_no_trace_noise(self):
        self.zxgold("run", "scenarios/game.asm", "--frames", 2, "--snapshot", "scenarios/game.szx")
        keys = {"program": "game.szx", "watch": ["peek(23672)"]}
        self.accept(SCORE, WINDOW, SHOT, **keys)
        self.rom(0)
        self.steps(SCORE, WINDOW, SHOT, rom="own.rom", **keys)
        found = self.fails("the firmware changed", "firmware", "watch")
        self.assertRegex(found[0], r"accepted on built-in \(\w{16}\), run on own.rom \(\w{16}\)")
        self.zxgold("accept")
        self.passes()
        self.rom(1)
        self.fails("the firmware changed", "firmware")

    def test_another_machine_is_named(self):
        self.accept(SHOT)
        self.steps(SHOT, machine="128k")
        found = self.fails("the scenario and the firmware changed", "firmware")
        self.assertIn("the machine is 128k, was 48k", found[0])


class Missing(VerdictCase):
    def test_nothing_accepted_fails_and_writes_no_golden(self):
        self.steps(WINDOW, SHOT)
        self.fails("it has not been accepted yet", "missing", "missing", "missing")
        self.assertEqual(self.goldens(), {})

    def test_each_file(self):
        for name in ("golden/s/shot.png", "golden/s/recording.zxr", "traces/s/window.zxt"):
            with self.subTest(name):
                self.accept(WINDOW, SHOT)
                (self.folder / name).unlink()
                self.assertIn(name, self.fails(None, "missing")[0])

    def test_a_watch_a_sound_or_frames(self):
        self.accept({"frame": 20}, watch=TICKS)
        self.steps({"frame": 20}, watch=TICKS + ["peek(score)"])
        self.assertIn("watch peek(score)", self.fails(None, "missing")[0])
        self.steps({"sound": "quiet", "for": 2}, {"frame": 20}, watch=TICKS)
        self.assertIn('sound "quiet"', self.fails(None, "missing")[0])
        self.steps({"frame": 21}, watch=TICKS)
        self.assertIn("frames 20 to 20", self.fails(SCENARIO, "missing")[0])
        self.steps({"frame": 19}, watch=TICKS)
        self.passes()


def repacked_png(data):
    """The same pixels, stored without compression and with a comment."""
    def chunk(kind, body):
        check = struct.pack(">I", zlib.crc32(kind + body))
        return struct.pack(">I", len(body)) + kind + body + check

    head, pixels, at = data[:8], b"", 8
    while at < len(data):
        size, kind = struct.unpack(">I4s", data[at:at + 8])
        if kind == b"IDAT":
            pixels += data[at + 8:at + 8 + size]
        elif kind != b"IEND":
            head += data[at:at + 12 + size]
        at += 12 + size
    return (head + chunk(b"tEXt", b"Comment\0optimised") +
            chunk(b"IDAT", zlib.compress(zlib.decompress(pixels), 0)) + chunk(b"IEND", b""))


class Pictures(VerdictCase):
    def test_a_recompressed_golden_passes_and_is_left_alone(self):
        self.accept(SCORE, SHOT)
        self.write("golden/s/shot.png", repacked_png(self.goldens()["golden/s/shot.png"]))
        self.record(self.recorded())
        goldens = self.goldens()
        self.passes()
        self.zxgold("accept")
        self.assertEqual(self.goldens(), goldens)

    def test_a_mask_hides_exactly_its_rectangle(self):
        self.accept(SCORE, SHOT)
        self.build(step=2)  # x 39 goes out, and x 37 comes on
        self.steps(SCORE, {**SHOT, "mask": [[37, 24, 1, 1], [39, 24, 1, 1]]})
        self.passes()
        for mask in ([37, 24, 2, 1], [38, 24, 2, 1]):
            self.steps(SCORE, {**SHOT, "mask": [mask]})
            self.assertIn("1 pixel differs", self.fails(None, "screen")[0])

    def test_a_mask_taken_away_is_blamed(self):
        masked = {**SHOT, "mask": [[32, 24, 8, 1]]}
        self.accept(SCORE, masked)
        self.build(step=2)
        self.zxgold("accept")
        self.steps(SCORE, SHOT)
        self.fails(SCENARIO, "screen")

    def test_now_draws_memory_before_the_program_runs_on(self):
        self.accept({"frame": 5, "screen": "blank", "now": True}, {"poke": "$4000", "value": 255},
                    {"screen": "poked", "now": True}, {"screen": "beam"})
        files = self.goldens()
        self.assertEqual(files["golden/s/beam.png"], files["golden/s/blank.png"])
        self.assertNotEqual(files["golden/s/poked.png"], files["golden/s/blank.png"])

    def test_a_scenario_that_checks_nothing_compares_its_last_picture(self):
        self.accept({"frame": 39, "press": "P", "for": 1})
        self.assertEqual(sorted(self.goldens()), ["golden/s/last.png", "golden/s/recording.zxr"])
        self.build(step=2)
        self.assertIn('screen "last", frame 39', self.fails(PROGRAM, "screen")[0])


class Layout(VerdictCase):
    def test_several_machines_have_their_own_files_and_verdicts(self):
        self.accept(WINDOW, SHOT, machine=["48k", "128k"])
        self.assertEqual(sorted(self.goldens()), [
            "golden/s/recording.128k.zxr", "golden/s/recording.48k.zxr", "golden/s/shot.128k.png",
            "golden/s/shot.48k.png", "traces/s/window.128k.zxt", "traces/s/window.48k.zxt"])
        (self.folder / "golden/s/shot.128k.png").unlink()
        runs = self.results("test", status=1)["scenarios"][0]["runs"]
        self.assertEqual([run["status"] for run in runs], ["pass", "fail"])

    def test_the_root_is_the_same_from_every_folder(self):
        path = self.write("scenarios/a/b.json", {"program": "../game.asm", "steps": [WINDOW, SHOT]})
        self.zxgold("accept")
        goldens = self.goldens()
        self.assertEqual(sorted(goldens), ["golden/a/b/recording.zxr", "golden/a/b/shot.png",
                                           "traces/a/b/window.zxt"])
        for folder, name in (("scenarios/a", "b.json"), ("scenarios/a", "."), ("scenarios", "a"),
                             ("scenarios/a", "../a/./b.json"), ("scenarios/a", ".."),
                             ("golden", "../scenarios"), ("traces/a", path)):
            with self.subTest(folder=folder, name=name):
                self.zxgold("test", name, cwd=self.folder / folder)
                self.zxgold("accept", name, cwd=self.folder / folder)
        self.assertEqual(self.goldens(), goldens)
        self.assertEqual(len(list(self.folder.rglob("*.zxr"))), 1)

    def test_outside_a_scenarios_folder_the_root_is_the_scenarios_own(self):
        self.write("my-scenarios/x/c.json",
                   {"program": "../../scenarios/game.asm", "steps": [SHOT]})
        self.zxgold("accept", "my-scenarios")
        self.assertTrue((self.folder / "my-scenarios/x/golden/c/shot.png").exists())
        self.zxgold("test", "c.json", cwd=self.folder / "my-scenarios/x")
        self.zxgold("test", "../my-scenarios/x/c.json", cwd=self.folder / "scenarios")

    def test_a_moved_project_accepts_to_the_same_bytes(self):
        self.accept(SCORE, WINDOW, SHOT, watch=TICKS)
        shutil.copytree(self.folder / "scenarios", self.folder / "far/away/scenarios")
        self.zxgold("accept", self.folder / "far/away/scenarios/s.json")
        moved = self.files("far/away/golden", "far/away/traces")
        self.assertEqual({name.removeprefix("far/away/"): data for name, data in moved.items()},
                         self.goldens())


class StoredFiles(VerdictCase):
    NAMES = ("golden/s/shot.png", "golden/s/recording.zxr", "traces/s/window.zxt")

    def test_damage_is_an_error_that_accepting_mends(self):
        self.accept(SCORE, WINDOW, SHOT)
        goldens = self.goldens()
        for name in self.NAMES:
            whole = goldens[name]
            middle = len(whole) // 2
            flipped = whole[:middle] + bytes([whole[middle] ^ 4]) + whole[middle + 1:]
            for how, data in {"empty": b"", "half": whole[:middle], "short": whole[:-1],
                              "flipped": flipped, "CRLF": whole.replace(b"\n", b"\r\n"),
                              "LFS": b"version https://git-lfs.github.com/spec/v1\n"}.items():
                with self.subTest(name=name, how=how):
                    self.write(name, data)
                    done = self.zxgold("test", status=2)
                    self.assertIn(name, done.stdout + done.stderr)
                    self.zxgold("accept")
                    self.assertEqual(self.goldens(), goldens)

    def test_a_newer_recording_says_to_upgrade(self):
        self.accept(SHOT)
        data = self.recording.read_bytes()
        self.recording.write_bytes(data[:10] + b"\x02" + data[11:])
        done = self.zxgold("test", status=2)
        self.assertRegex(done.stdout + done.stderr, "newer format .*upgrade")

    def test_a_checkout_with_windows_line_ends_passes(self):
        self.accept(SCORE, WINDOW, SHOT, watch=TICKS)
        git = ["git", "-c", "core.autocrlf=true", "-c", "core.safecrlf=false", "-c", "user.name=t",
               "-c", "user.email=t@example.invalid", "-c", "commit.gpgsign=false"]
        for words in (["init"], ["add", "."], ["commit", "-m", "Goldens"], ["clone", ".", "copy"]):
            subprocess.run(git + words, cwd=self.folder, check=True, capture_output=True)
        self.assertIn(b"\r\n", (self.folder / "copy/scenarios/game.asm").read_bytes())
        self.zxgold("test", cwd=self.folder / "copy")
        self.assertEqual(self.statuses("accept", "copy/scenarios"), [("s", "pass")])
        self.assertEqual((self.folder / "copy/golden/s/recording.zxr").read_bytes(),
                         self.recording.read_bytes())

    def test_a_minute_takes_under_60_kb(self):
        presses = [{"frame": at, "press": "PB"[at % 20 // 10]} for at in range(0, 3000, 10)]
        self.accept({"sound": "all", "for": 3000}, *presses,
                    watch=["peek(ticks)", "peek(score)", "word(cursor)", "word(23672)", "r",
                           {"expr": "tstate", "at": "loop"}])
        self.assertLess(self.recording.stat().st_size, 60000)

    def test_the_stored_sample_is_never_an_error(self):
        shutil.copytree(ROOT / "tests/fixtures/recording-1", self.folder / "sample")
        run = self.results("test", "sample/sample.json", status=None)["scenarios"][0]["runs"][0]
        self.assertLessEqual({found["kind"] for found in run["findings"]}, {"firmware", "digest"})
        self.assertIn(run["status"], ("pass", "fail"))


class Init(VerdictCase):
    def test_its_scenario_fails_until_accepted_and_then_guards_the_screen(self):
        self.zxgold("init", "scenarios/game.asm")
        self.zxgold("test", status=1)
        self.zxgold("accept")
        self.passes()
        self.build(extra="ld a,1\n out ($fe),a")
        self.assertIn("border included", self.fails(PROGRAM, "screen")[0])

    def test_it_finds_the_symbols_and_writes_paths_from_the_scenario(self):
        self.write("my game/Jeu é.bin", b"\x18\xfe")
        self.write("my game/Jeu é.sym", "spin EQU 08000H\n")
        self.zxgold("init", "my game/Jeu é.bin", "--org", "$8000", "--machine", "128k")
        written = json.loads((self.folder / "scenarios/Jeu é.json").read_bytes())
        self.assertEqual(written["machine"], "128k")
        self.assertEqual(self.values("scenarios/Jeu é.json", "pc == spin"), [1])

    def test_it_overwrites_nothing_and_writes_nothing_for_a_bad_program(self):
        self.write("scenarios/game.json", "mine")
        self.write("bad.tap", b"\x13\x00\x00")
        before = self.files(".")
        self.assertIn("exists already", self.zxgold("init", "scenarios/game.asm", status=2).stderr)
        self.assertIn("bad.tap", self.zxgold("init", "bad.tap", status=2).stderr)
        self.assertEqual(self.files("."), before)
