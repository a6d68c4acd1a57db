/* The built-in firmware, which the build assembles from firmware.asm. */
#include <string.h>

#include "machine/spectrum/spectrum.h"

const unsigned char spectrum_firmware[] = {
#embed "spectrum.rom"
};
static_assert(sizeof spectrum_firmware == SPECTRUM_BANK_SIZE);

/* The code in OpenSE's stub ROM, which pages ROM 1 in at a reset. */
static const unsigned char stub[] = {
#embed "opense-stub.rom" limit(7)
};

/* Past the stub, the 128K's ROM 0 is BASIC again: a game that pages it in by leaving bit 4 of port
   7FFD clear still finds an interrupt routine there, as it would in Sinclair's. */
void spectrum_built_in_rom(const machine_model *model, uint8_t *image)
{
    memcpy(image, spectrum_firmware, SPECTRUM_BANK_SIZE);
    if (model->paged) {
        memcpy(image + SPECTRUM_BANK_SIZE, spectrum_firmware, SPECTRUM_BANK_SIZE);
        memcpy(image, stub, sizeof stub);
    }
}
