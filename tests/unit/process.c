#include "base/process.h"
#include "support/check.h"

static process_result result;
static diag err;

static bool run(unsigned seconds, const char *const *arguments)
{
    process_result_free(&result);
    return process_run(&result, &(process_request){arguments, "/", "some-package", seconds, 4096},
                       &err);
}

#define RUN(seconds, ...) run(seconds, (const char *const[]){__VA_ARGS__, nullptr})

static void arguments_reach_the_tool_untouched(void)
{
    REQUIRE(RUN(30, "echo", "$HOME; *", "a  b"));
    CHECK(result.succeeded);
    CHECK_TEXT(buffer_text(&result.output), "$HOME; * a  b\n");
    REQUIRE(RUN(30, "pwd"));
    CHECK_TEXT(buffer_text(&result.output), "/\n");
}

static void a_failure_keeps_its_message(void)
{
    REQUIRE(RUN(30, "cat", "no-such-file"));
    CHECK(!result.succeeded);
    CHECK_CONTAINS(buffer_text(&result.errors), "no-such-file");
}

static void a_missing_tool_names_its_package(void)
{
    CHECK(!RUN(30, "zxgold-no-such-tool"));
    CHECK_CONTAINS(err.text, "apt install some-package");
}

static void limits_end_the_tool(void)
{
    CHECK(!RUN(30, "yes"));
    CHECK_CONTAINS(err.text, "limit of 4 KB");
    CHECK(!RUN(0, "sleep", "100"));
    CHECK_CONTAINS(err.text, "did not finish");
}

TEST_MAIN(TEST(arguments_reach_the_tool_untouched), TEST(a_failure_keeps_its_message),
          TEST(a_missing_tool_names_its_package), TEST(limits_end_the_tool))
