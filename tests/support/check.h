/* A thin layer over CUnit: checks that print both values, and a main() made from a list of tests.

       static void adds(void) { CHECK_EQ(1 + 1, 2); }
       TEST_MAIN(TEST(adds))
*/
#ifndef ZXGOLD_TESTS_SUPPORT_CHECK_H
#define ZXGOLD_TESTS_SUPPORT_CHECK_H

#include <CUnit/Basic.h>
#include <stdint.h>

#define CHECK(condition) check_true((condition), #condition, __FILE__, __LINE__)
#define CHECK_EQ(actual, expected)                                                                 \
    check_equal((int64_t)(actual), (int64_t)(expected), #actual, __FILE__, __LINE__)
#define CHECK_TEXT(actual, expected) check_text((actual), (expected), true, __FILE__, __LINE__)
#define CHECK_CONTAINS(actual, part) check_text((actual), (part), false, __FILE__, __LINE__)

/* Ends the test unless it holds. */
#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            check_true(false, #condition, __FILE__, __LINE__);                                     \
            return;                                                                                \
        }                                                                                          \
    } while (0)

bool check_true(bool holds, const char *what, const char *file, unsigned line);
bool check_equal(int64_t actual, int64_t expected, const char *what, const char *file,
                 unsigned line);
bool check_text(const char *actual, const char *expected, bool whole, const char *file,
                unsigned line);

enum { CHECK_SKIPPED = 77 }; /* the exit status that CTest shows as skipped */

typedef struct {
    const char *name;
    void (*run)(void);
} check_test;

int check_run(const char *suite_name, const check_test *tests);

#define TEST(function) {#function, function}
#define TEST_MAIN(...)                                                                             \
    int main(void)                                                                                 \
    {                                                                                              \
        return check_run(__FILE__, (const check_test[]){__VA_ARGS__, {nullptr, nullptr}});         \
    }

#endif
