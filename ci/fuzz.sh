#!/bin/sh
# fuzz.sh [SECONDS [TARGET...]]: fuzzes each target with libFuzzer, by default all for ten minutes.
# The corpus grows in build-fuzz/corpus, and an input that fails is left in build-fuzz/findings.
set -eu
cd "$(dirname "$0")/.."

seconds=${1:-600}
[ $# = 0 ] || shift
[ $# != 0 ] || set -- tests/fuzz/targets/*.c

ci/setup.sh build test fuzz
cmake -B build-fuzz -DCMAKE_C_COMPILER=clang-22 -DZXGOLD_LIBFUZZER=ON
mkdir -p build-fuzz/findings
for target in "$@"; do
    name=$(basename "$target" .c)
    cmake --build build-fuzz --parallel "$(nproc)" --target "fuzz_$name" "libfuzzer_$name"
    "build-fuzz/tests/fuzz/fuzz_$name" --seeds "build-fuzz/corpus/$name"
    "build-fuzz/tests/fuzz/libfuzzer_$name" "build-fuzz/corpus/$name" -max_total_time="$seconds" \
        -timeout=25 -malloc_limit_mb=600 -print_final_stats=1 \
        -artifact_prefix="build-fuzz/findings/$name-"
done
