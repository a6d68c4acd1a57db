"""Small faults for the emulator, each a replacement of text that occurs once in its file."""

from typing import NamedTuple


class Fault(NamedTuple):
    name: str
    file: str  # below src/
    right: str
    wrong: str


ALU = "z80/alu.inc"
MAIN = "z80/ops_main.inc"
EXTENDED = "z80/ops_extended.inc"
MODELS = "machine/spectrum/family.c"
CONTENTION = "machine/spectrum/contention.c"
SPECTRUM = "machine/spectrum/spectrum.h"
PORTS = "machine/spectrum/ports.c"
ULA_PORT = "machine/spectrum/ports.h"
VIDEO = "machine/spectrum/video.c"
ZX81_ULA = "machine/zx81/ula.c"
ZX81_BUS = "machine/zx81/bus.h"

FAULTS = [
    Fault("flags: AND leaves H clear", ALU, "z80_flags.sz53ph", "z80_flags.sz53p"),
    Fault("flags: CP takes bits 5 and 3 from A", ALU, "(value & FLAGS_53)", "(c->a & FLAGS_53)"),
    Fault("flags: DAA ignores H", ALU, "(c->f & Z80_FLAG_H) || ", ""),
    Fault("flags: SCF always ORs in F", ALU, "fresh ? c->a :", "fresh ? c->a | c->f :"),
    Fault("flags: CPI loses the carry", EXTENDED, "kept = carry(c)", "kept = 0"),
    Fault("flags: LD A,I ignores IFF2", EXTENDED, "c->cpu->iff2 ? Z80_FLAG_PV : 0", "Z80_FLAG_PV"),
    Fault("registers: ADD HL sets MEMPTR one short", MAIN, "(c, left + 1)", "(c, left)"),
    Fault("T-states: a taken JR is one short", MAIN, "on_operand(c, 5)", "on_operand(c, 4)"),
    Fault("T-states: EX (SP),HL is one short", MAIN, "bus_idle(c, sp, 2)", "bus_idle(c, sp, 1)"),
    Fault("T-states: LDI is one long", EXTENDED, "bus_idle(c, to, 2)", "bus_idle(c, to, 3)"),
    Fault("T-states: RLD is one short", EXTENDED, "(c, hl, 4)", "(c, hl, 3)"),
    Fault("T-states: an NTSC frame has a line too few", MODELS, "224, 264", "224, 263"),
    Fault("contention: starts one T-state late", MODELS, "14335", "14336"),
    Fault("contention: the shortest delay is lost", CONTENTION, "within < 6", "within < 5"),
    Fault("contention: none on the ULA's port", CONTENTION, "tstate == 1", "false"),
    Fault("contention: none in the odd 128K banks", SPECTRUM, "bank % 2;", "bank == 5;"),
    Fault("interrupt: lasts 28 T-states", MODELS, "14335, 32", "14335, 28"),
    Fault("interrupt: lasts 32 T-states on the 128K", MODELS, "14361, 36", "14361, 32"),
    Fault("interrupt: taken straight after EI", "z80/exec.inc", "ei != c->clock", "ei != 0"),
    Fault("keyboard: half-rows 4 to 7 are dead", ULA_PORT,
          "keys_in_rows(rows)", "keys_in_rows(rows & 0x0F)"),
    Fault("keyboard: bit 5 reads low", ULA_PORT, "BITS = 0xA0", "BITS = 0x80"),
    Fault("keyboard: the joystick is dead", ULA_PORT, "state->keys >> KEY_JOYSTICK", "0"),
    Fault("bus: floats one T-state late", ULA_PORT, "FIRST_FETCH = 3", "FIRST_FETCH = 4"),
    Fault("picture: BRIGHT is ignored", VIDEO, "attribute & 0x40", "attribute & 0"),
    Fault("picture: FLASH turns a frame late", VIDEO, "flash_phase >= 16", "flash_phase >= 17"),
    Fault("picture: the beam is a cell behind", VIDEO, "contended + 1", "contended + 5"),
    Fault("sound: the speaker follows MIC", PORTS, "changed & ULA_SPEAKER", "changed & ULA_MIC"),
    Fault("sound: an AY register keeps too many bits", ULA_PORT,
          "value & held_bits[spectrum->ay_selected]", "value | (held_bits[0] & 0)"),
    Fault("paging: the lock is ignored", ULA_PORT, "paging & PAGING_LOCK", "paging & 0"),
    Fault("paging: the second screen is bank 6", SPECTRUM, "? 7 : 5", "? 6 : 5"),
    Fault("ZX81: the line counter wraps at 4", ZX81_ULA, "counter + 1) & 7", "counter + 1) & 3"),
    Fault("ZX81: VSYNC does not hold the line counter", ZX81_ULA, "ula->vsync ? 0 : ", ""),
    Fault("ZX81: WAIT starts one T-state late", ZX81_BUS,
          "ZX81_HSYNC_TSTATES - 1", "ZX81_HSYNC_TSTATES"),
    Fault("ZX81: INT restarts the line late", ZX81_BUS, "COUNTER_AT = 3", "COUNTER_AT = 4"),
    Fault("ZX81: the keyboard says 60 Hz", ZX81_ULA, "NO_TAPE = 0x60", "NO_TAPE = 0x20"),
]
