/* Lets libFuzzer drive a target. */
#include "fuzz/fuzz.h"

/* NOLINTNEXTLINE(misc-use-internal-linkage): libFuzzer calls it */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const buffer bytes = {mem_copy(data, size), size, size + 1};
    fuzz_one(&bytes);
    free(bytes.data);
    return 0;
}
