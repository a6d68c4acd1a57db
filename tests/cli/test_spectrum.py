"""The Spectrum's hardware, model by model, with values from its published timings."""

import pictures
import szx
from harness import Case

BLACK, BLUE, RED, GREEN, WHITE = 0, 1, 2, 4, 7
LEFT, TOP = 32, 24
ATTRIBUTES = 0x1800

# T-states in a frame and a line, the first that is contended, and the length of INT.
TIMINGS = {"48k": (69888, 224, 14335, 32), "48k-ntsc": (59136, 224, 8959, 32),
           "128k": (70908, 228, 14361, 36)}
STAY = "18fe"


class Spectrum(Case):
    def resume(self, machine, code, steps, screen=b"", **registers):
        """Writes a.json, which runs hexadecimal code at $8000 from the given state."""
        banks = {n: bytes(szx.BANK_SIZE) for n in (range(8) if machine == "128k" else (5, 2, 0))}
        banks[2] = bytes.fromhex(code).ljust(szx.BANK_SIZE, b"\0")
        banks[5] = screen.ljust(szx.BANK_SIZE, b"\0")
        self.write("a.szx", szx.write(machine, {"PC": 0x8000, "SP": 0xBF00, "IM": 1, **registers},
                                      banks))
        self.write("a.json", {"program": "a.szx", "steps": steps})

    def after(self, machine, code, *expressions, **state):
        end = 0x8000 + len(bytes.fromhex(code))
        self.resume(machine, code + STAY, [{"reach": end}], **state)
        return self.values("a.json", *expressions)

    def run_at(self, machine, tstate, code, **registers):
        """The picture of a frame in which the code starts at that T-state."""
        self.resume(machine, "00" * (tstate // 4) + code + STAY, [{"wait": 1}], tstate=tstate % 4,
                    **registers)
        return self.picture(1)

    def picture(self, frames):
        self.zxgold("run", "a.json", "--frames", frames, "--png", "a.png")
        return pictures.read((self.folder / "a.png").read_bytes())

    def assemble(self, machine, source, steps=({"reach": "done"},)):
        self.write("a.asm", " org $6000\n " + source.replace("|", "\n ") + "\ndone: jr done\n")
        self.write("a.json", {"program": "a.asm", "machine": machine, "steps": steps})


class Timing(Spectrum):
    def test_each_models_frame(self):
        for machine in TIMINGS:
            self.assertEqual(self.after(machine, "00" * 1000, "frame", "tstate",
                                        tstate=TIMINGS[machine][0] - 100), [1, 3900])

    def test_contention_of_a_read_on_the_first_and_last_lines(self):
        for machine in TIMINGS:
            _, line, first, _ = TIMINGS[machine]
            delays = {first - 1: 0, **dict(enumerate((6, 5, 4, 3, 2, 1, 0, 0, 6), first)),
                      first + 125: 1, first + 128: 0, first + 191 * line: 6, first + 192 * line: 0}
            for tstate, delay in delays.items():
                self.assertEqual(self.after(machine, "7e", "tstate", HL=0x4000, tstate=tstate - 4),
                                 [tstate + 3 + delay], (machine, tstate))

    def test_the_floating_bus_shows_each_fetch(self):
        screen = b"\1\2\3".ljust(ATTRIBUTES, b"\0") + b"\x11\x12\x13"
        for machine in TIMINGS:
            first = TIMINGS[machine][2] + 3
            seen = [self.after(machine, "dbff", "A", screen=screen, tstate=tstate - 10)[0]
                    for tstate in range(first - 1, first + 10)]
            self.assertEqual(seen, [255, 1, 0x11, 2, 0x12, 255, 255, 255, 255, 3, 0x13], machine)

    def test_an_attribute_write_shows_up_to_the_ulas_fetch(self):
        for machine in TIMINGS:
            first = TIMINGS[machine][2]
            for tstate in range(first - 4, first + 5):  # of the write cycle's start
                rows = self.run_at(machine, tstate - 4, "77", HL=0x5800, AF=RED << 11)
                self.assertEqual([rows[TOP][LEFT], rows[TOP + 1][LEFT]],
                                 [RED if tstate < first else BLACK, RED], (machine, tstate))

    def test_a_write_across_the_frames_end_leaves_the_next_picture_whole(self):
        screen = bytes(ATTRIBUTES) + bytes([BLUE << 3]) * 768
        for tstate in range(69888 - 16, 69888, 3):  # ld ($5800),hl
            self.resume("48k", "220058" + STAY, [{"wait": 2}], screen=screen, tstate=tstate,
                        HL=RED << 11 | GREEN << 3)
            paper = [row[LEFT:LEFT + 256] for row in self.picture(2)[TOP:TOP + 192]]
            self.assertEqual(paper, [[GREEN] * 8 + [RED] * 8 + [BLUE] * 240] * 8
                             + [[BLUE] * 256] * 184, tstate)

    def test_a_border_change_shows_where_the_beam_is(self):
        rows = self.run_at("48k", 14112 - 7, "d3fe", AF=RED << 8)
        self.assertEqual(rows[TOP - 2], [WHITE] * 320)
        self.assertEqual(rows[TOP - 1], [WHITE] * LEFT + [RED] * (320 - LEFT))

    def test_ei_inside_and_after_the_interrupt_window(self):
        for machine in TIMINGS:
            length = TIMINGS[machine][3]
            for ends, interrupted in ((length - 1, True), (length, False)):  # the NOP after EI
                self.assertEqual(self.after(machine, "fb00f3", "peek(23672)", tstate=ends - 8,
                                            IY=0x5C3A, paging=0x10), [interrupted], machine)

    def test_a_halt_at_7fff_fetches_from_free_memory(self):
        """Fuse fetches the HALT again and is held up; halt2int shows that a Z80 is not."""
        self.resume("48k", STAY, [{"reach": 0x38}], screen=bytes(0x3FFF) + b"\x76", PC=0x7FFF,
                    IFF=1, tstate=69888 - 4 * 17000)
        self.assertEqual(self.values("a.json", "tstate", "R"), [13, (17000 + 1) % 128])

    def test_flash_swaps_every_16_frames_from_frame_0(self):
        for padding in (0, 9000):
            self.assemble("48k", f"ld a,$8A|ld ($5800),a|jr $|ds {padding}", [{"wait": 40}])
            self.assertEqual([self.picture(frames)[TOP][LEFT] for frames in (16, 17, 32, 33)],
                             [BLUE, RED, RED, BLUE])


class Ports(Spectrum):
    def test_ear_follows_the_speaker_as_on_an_issue_3_board(self):
        for machine in ("48k", "128k"):
            self.assertEqual([self.after(machine, "d3fe 3eff dbfe", "A", AF=written << 8)[0]
                              for written in (0x00, 0x08, 0x10, 0x18)], [0xBF, 0xBF, 0xFF, 0xFF])

    def test_selected_half_rows_are_anded(self):
        for rows, value in ((0xFD, 0xBE), (0xFB, 0xBB), (0xF9, 0xBA), (0x00, 0xAA), (0xFE, 0xBF)):
            self.resume("48k", "dbfe" + STAY, [{"press": ["A", "E", "B"]}, {"reach": 0x8002}],
                        AF=rows << 8)
            self.assertEqual(self.values("a.json", "A"), [value])

    def test_the_kempston_joystick(self):
        self.resume("48k", "db1f" + STAY, [{"press": ["JOY_LEFT", "JOY_FIRE"]}, {"reach": 0x8002}])
        self.assertEqual(self.values("a.json", "A"), [0x12])


class Models(Spectrum):
    PAGE = "ld bc,$7ffd|ld a,{}|out (c),a|"

    def test_a_16k_has_nothing_above_7fff(self):
        self.assemble("16k", "xor a|ld ($8000),a|ld a,($8000)")
        self.assertEqual(self.values("a.json", "A", "word(23732)"), [255, 0x7FFF])
        self.write("high.asm", " org $8000\n ret\n")
        self.assertIn("16k", self.zxgold("run", "high.asm", "--machine", "16k", status=2).stderr)

    def test_each_bank_keeps_its_own_bytes(self):
        self.assemble("128k", "".join(self.PAGE.format(0x10 + n) + "ld ($ff00),a|"
                                      for n in range(8)))
        self.assertEqual(self.values("a.json", *(f"peek($0{n}FF00)" for n in range(8))),
                         list(range(0x10, 0x18)))
        self.assertEqual(self.values("a.json", "bank", "peek($7f00)", "peek($bf00)",
                                     "peek($ff00, 3)"), [7, 0x15, 0x12, 0x13])

    def test_the_lock_bit_ends_paging(self):
        self.assemble("128k", self.PAGE.format(0x33) + self.PAGE.format(0x14))
        self.assertEqual(self.values("a.json", "bank"), [3])

    def test_a_48k_does_not_page(self):
        self.assemble("48k", "ld a,9|ld ($c000),a|" + self.PAGE.format(0x13))
        self.assertEqual(self.values("a.json", "peek($c000)"), [9])

    def test_odd_banks_are_contended(self):
        self.assertEqual([self.after("128k", "7e", "tstate", HL=0xC000, tstate=14357, paging=n)[0]
                          for n in range(8)], [14364, 14370] * 4)

    def test_the_second_screen(self):
        self.assemble("128k", self.PAGE.format(0x17) + "ld a,$10|ld ($d800),a|ld a,$80|"
                      "ld ($c001),a|" + self.PAGE.format(0x18), [{"wait": 2}])
        self.assertEqual(self.values("a.json", "attr(0, 0)", "pixel(8, 0)", "peek($5800)"),
                         [0x10, 1, 0x38])
        self.assertEqual(self.picture(2)[TOP][LEFT:LEFT + 9], [RED] * 8 + [BLACK])

    def test_reach_waits_for_the_bank(self):
        calls = "".join(self.PAGE.format(0x10 + n) + "ld hl,$c000|ld (hl),$c9|call $c000|"
                        for n in (1, 3, 4))
        self.assemble("128k", calls, [{"reach": "$03C000"}])
        self.assertEqual(self.values("a.json", "bank", "PC"), [3, 0xC000])

    def test_ay_registers_hold_only_their_bits(self):
        held = [self.after("128k", "ed79 06bf 3eff ed79 06ff ed78", "A", BC=0xFFFD, AF=n << 8)[0]
                for n in range(14)]
        self.assertEqual(held, [255, 15, 255, 15, 255, 15, 31, 255, 31, 31, 31, 255, 255, 15])
