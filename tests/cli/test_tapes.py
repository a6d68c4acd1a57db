"""The tape deck: it plays when a program listens, and only then."""

import szx
import tapes
from harness import Case
from roms import firmwares
from tapes import OWN_LOADER, TZX, block, code_with_basic, standard, tap, turbo

DATA = bytes(range(1, 200, 3))
DEST = 0x9000
OPENING = f"DEST equ {DEST}\nLENGTH equ {len(DATA)}\nSPEED equ 1\n org $8000\n"
ROM_LOADER = " ld ix,DEST\n ld de,LENGTH\n ld a,$FF\n scf\n call $0556\nloaded: jr loaded\n"

# Each returns once SPACE is down.
KEY_WAITS = {
    "port": "wait: ld a,$7F\n in a,($FE)\n rra\n jr c,wait\n",
    "all rows": "wait: xor a\n in a,($FE)\n cpl\n and $1F\n jr z,wait\n",
    "port by BC": " ld bc,$7FFE\nwait: in e,(c)\n bit 0,e\n jr nz,wait\n",
    "KEY-SCAN": "wait: call $028E\n inc e\n jr z,wait\n",
    "LAST_K": "wait: ld a,(23560)\n cp 32\n jr nz,wait\n",
    "whole byte": "wait: ld a,$7F\n in a,($FE)\n cp $BF\n jr z,wait\n",
    "menu": "wait: ld a,$7F\n in a,($FE)\n inc hl\n cp $BF\n jr z,wait\n cp $BE\n jr nz,wait\n",
    "menu under DI": " di\nwait: ld a,$7F\n in a,($FE)\n cp $BF\n jr z,wait\n"
                     " rra\n jr c,wait\n ei\n",
}
RELEASE = " ld b,5\nrelease: halt\n djnz release\n"  # SPACE would be BREAK to the ROM's loader

# As many games do it: LD-BYTES copied to RAM, with its calls and jumps moved along.
COPIED_LOADER = """
COPY    equ $A000
        ld hl,$0556
        ld de,COPY+$56
        ld bc,$AF
        ldir
        irp place,$6C,$7B,$82,$91,$9B,$CA,$D5,$E3
        ld a,COPY/256
        ld (COPY+place+2),a
        endm
        ld a,11                 ; the delay before each edge, and the thresholds, for twice the rate
        ld (COPY+$E8),a
        ld a,$AC
        ld (COPY+$88),a
        ld a,$CE
        ld (COPY+$98),a
        ld a,$BB
        ld (COPY+$CF),a
        ld hl,$0080
        ld (COPY+$72),hl
""" + ROM_LOADER.replace("$0556", "COPY+$56")


def hurried(body):
    """A block that the ROM can read, but too fast to count as one of its own."""
    fast = bytearray(turbo(body, 1, 1000))
    fast[7:11] = (720).to_bytes(2, "little") + (1560).to_bytes(2, "little")
    return bytes(fast)


class Tapes(Case):
    def assert_loads(self, source, tape, steps=(), **keys):
        self.write("stage.asm", OPENING + source)
        name = "data.tzx" if tape.startswith(TZX) else "data.tap"
        self.write(name, tape)
        self.write("a.json", {"program": ["stage.asm", name], **keys,
                              "steps": [*steps, {"reach": "loaded", "within": 600}]})
        loaded = self.values("a.json", *(f"peek({DEST + i})" for i in range(len(DATA))))
        self.assertEqual(bytes(loaded), DATA)

    def test_48k_of_turbo_data_loads_whole(self):
        self.write("a.tzx", tapes.turbo_tape())
        for rom in firmwares():
            self.write("a.json", {"program": "a.tzx", "rom": rom, "start": tapes.TURBO_LOADED,
                                  "steps": [{"wait": 1}]})
            self.zxgold("run", "a.json", "--snapshot", "a.szx")
            memory = szx.read((self.folder / "a.szx").read_bytes())[1]
            self.assertTrue(memory[tapes.TURBO_START:tapes.TURBO_LOADER] == tapes.turbo_data())

    def test_the_tape_stands_still_while_a_game_waits_for_a_key(self):
        for name, wait in KEY_WAITS.items():
            for loader in (ROM_LOADER, OWN_LOADER):
                with self.subTest(name, own=loader is OWN_LOADER):
                    self.assert_loads(wait + RELEASE + loader, tap(block(0xFF, DATA)),
                                      [{"frame": 500, "expect": "PC < release"},
                                       {"press": "SPACE"}])

    def test_loaders_that_test_the_whole_byte_or_its_parity(self):
        whole = OWN_LOADER.replace("xor c\n        and $40", "xor c\n        and $FF")
        parity = OWN_LOADER.replace("and $40\n        jr z,more", "nop\n jp pe,more")
        for loader in (whole, parity):
            self.assertNotEqual(loader, OWN_LOADER)
            self.assert_loads(" ld c,$BF\n" + loader, tap(block(0xFF, DATA)))

    def test_the_tape_stops_between_two_turbo_blocks(self):
        first = OWN_LOADER.replace("loaded: jr loaded", "loaded:")
        source = f" proc\n local again,leader,sync,byte,next,edge,more,stack,loaded\n{first} endp\n"
        tape = TZX + turbo(block(0xFF, DATA[::-1]), 1, 100) + turbo(block(0xFF, DATA), 1)
        self.assert_loads(source + KEY_WAITS["all rows"] + OWN_LOADER, tape,
                          [{"frame": 700, "press": "SPACE"}])

    def test_a_copy_of_the_roms_loader_runs_at_its_own_rate(self):
        for rom in firmwares():
            with self.subTest(rom):
                self.assert_loads(COPIED_LOADER, TZX + turbo(block(0xFF, DATA), 2), rom=rom)

    def test_the_roms_loader_reads_pulses_that_are_a_little_off(self):
        for machine in ("48k", "48k-ntsc", "128k"):
            with self.subTest(machine):
                self.assert_loads(ROM_LOADER, TZX + hurried(block(0xFF, DATA)), machine=machine)

    def test_basic_that_loads_from_pulses_starts_in_frame_0(self):
        line = b'\xf4\xb0"30000",\xb0"7":\xf2\xb0"0"\r'  # POKE 30000,7: PAUSE 0
        basic = b"\0\1" + bytes([len(line), 0]) + line
        self.write("a.tzx", TZX + b"".join(map(hurried, tapes.saved(0, basic, 1, len(basic)))))
        for rom in firmwares():
            for frame, poked in ((0, 0), (3, 7)):
                self.write("a.json", {"program": "a.tzx", "rom": rom, "steps": [{"frame": frame}]})
                self.assertEqual(self.values("a.json", "peek(30000)"), [poked])

    def test_a_last_block_with_no_pause_ends_its_last_pulse(self):
        for name, last in (("standard", standard(block(0xFF, DATA), 0)),
                           ("turbo", turbo(block(0xFF, DATA), 1))):
            with self.subTest(name):
                whole = OWN_LOADER.replace("LENGTH+1", "LENGTH+2")  # the checksum too
                self.assert_loads(whole, TZX + last)

    def test_the_roms_loader_reports_a_wrong_flag_and_a_short_block(self):
        for body, flags in ((block(0xFF, DATA), 1), (block(0x55, DATA), 0),
                            (block(0xFF, DATA[:9]), 0)):
            self.write("stage.asm", OPENING + ROM_LOADER)
            self.write("data.tap", tap(body))
            self.write("a.json", {"program": ["stage.asm", "data.tap"],
                                  "steps": [{"reach": "loaded"}]})
            self.assertEqual(self.values("a.json", "F & 1"), [flags])

    def test_frame_0_does_not_depend_on_the_programs_length(self):
        code = bytes.fromhex("ed5f 18fe")  # ld a,r; jr $
        probes = ("frame", "tstate", "A", "R", "word(23672)")
        for machine in ("48k", "48k-ntsc", "128k"):
            for rom in firmwares(machine):
                for name in ("a.bin", "a.tap"):
                    seen = []
                    for padding in (0, 1, 777, 30000):
                        image = code + bytes(padding)
                        self.write("a.bin", image)
                        self.write("a.tap", tap(*code_with_basic(image, 0x8000)))
                        self.write("a.json", {
                            "program": {"file": name, "org": 0x8000} if name == "a.bin" else name,
                            "machine": machine, "rom": rom, "steps": [{"reach": 0x8002}]})
                        seen.append(self.values("a.json", *probes))
                    self.assertEqual(seen, seen[:1] * len(seen), (machine, rom, name))

    def test_start_pins_frame_0_after_a_loader_of_the_games_own(self):
        seen = []
        for length in (10, len(DATA)):
            self.write("stage.asm", OPENING.replace(f"equ {len(DATA)}", f"equ {length}")
                       + OWN_LOADER)
            self.write("data.tap", tap(block(0xFF, DATA[:length])))
            self.write("a.json", {"program": ["stage.asm", "data.tap"], "start": "loaded",
                                  "steps": [{"frame": 0}]})
            seen.append(self.values("a.json", "PC == loaded", f"peek({DEST + 9})", "frame",
                                    "tstate", "R", "word(23672)"))
        self.assertEqual(seen, [[1, DATA[9], 0, 40, 0, 100]] * 2)

    def test_a_start_that_never_comes_is_an_error(self):
        self.write("a.asm", " org $8000\nidle: halt\n jr idle\nnever: ret\n")
        self.write("a.json", {"program": "a.asm", "start": "never", "steps": [{"wait": 1}]})
        self.assertIn('did not get to "start"', self.zxgold("run", "a.json", status=2).stderr)
