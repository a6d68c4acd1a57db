#include "support/check.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

bool check_true(bool holds, const char *what, const char *file, unsigned line)
{
    return CU_assertImplementation(holds, line, what, file, "", CU_FALSE);
}

bool check_equal(int64_t actual, int64_t expected, const char *what, const char *file,
                 unsigned line)
{
    char message[512] = "";
    if (actual != expected)
        snprintf(message, sizeof message,
                 "%s is %" PRId64 " ($%" PRIX64 "), expected %" PRId64 " ($%" PRIX64 ")", what,
                 actual, (uint64_t)actual, expected, (uint64_t)expected);
    return check_true(actual == expected, message, file, line);
}

bool check_text(const char *actual, const char *expected, bool whole, const char *file,
                unsigned line)
{
    const bool holds =
        actual && (whole ? strcmp(actual, expected) == 0 : strstr(actual, expected) != nullptr);
    char message[4096] = "";
    if (!holds)
        snprintf(message, sizeof message, "got \"%s\", expected \"%s\"", actual ? actual : "(null)",
                 expected);
    return check_true(holds, message, file, line);
}

int check_run(const char *suite_name, const check_test *tests)
{
    if (CU_initialize_registry() != CUE_SUCCESS)
        return 1;
    CU_pSuite suite = CU_add_suite(suite_name, nullptr, nullptr);
    for (; tests->name; tests++)
        CU_add_test(suite, tests->name, tests->run);
    CU_basic_set_mode(CU_BRM_VERBOSE);
    const bool passed = CU_basic_run_tests() == CUE_SUCCESS && CU_get_number_of_failures() == 0;
    CU_cleanup_registry();
    return passed ? 0 : 1;
}
