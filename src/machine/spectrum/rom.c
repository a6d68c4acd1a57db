/* The built-in firmware: OpenSE BASIC, corrected where tutorials rely on Sinclair's behaviour. */
#include <string.h>

#include "machine/spectrum/spectrum.h"

static const struct {
    uint16_t address;
    uint8_t value;
} corrections[] = {
    {0x1A31, 0x20}, /* $1A28 prints a number in four columns, not five */
};

void spectrum_built_in_rom(const machine_model *model, uint8_t *image)
{
    if (model->paged) {
        memcpy(image, opense_stub_rom, SPECTRUM_BANK_SIZE);
        image += SPECTRUM_BANK_SIZE;
    }
    memcpy(image, opense_rom, SPECTRUM_BANK_SIZE);
    for (size_t i = 0; i < COUNT_OF(corrections); i++)
        image[corrections[i].address] = corrections[i].value;
}
