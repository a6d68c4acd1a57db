#include "base/lazy.h"
#include "format/library.h"
#include "support/check.h"

static void a_library_is_there_once_loaded(void)
{
    diag err;
    REQUIRE(library_begin(&err));
    CHECK_TEXT(LIBSPECTRUM(machine_name)(LIBSPECTRUM_MACHINE_48), "Spectrum 48K");
}

static void a_missing_library_is_named(void)
{
    diag err;
    REQUIRE(!lazy_load("libzxgold-none.so.1", &err));
    CHECK_CONTAINS(err.text, "install the package that has libzxgold-none.so.1");
}

TEST_MAIN(TEST(a_library_is_there_once_loaded), TEST(a_missing_library_is_named))
