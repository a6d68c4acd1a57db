#!/bin/sh
# Formatting, static analysis and layering, for every language here; and a build with Clang, which
# must pass the same goldens.
set -eu
cd "$(dirname "$0")/.."

ci/setup.sh build test lint
c_files() {
    find src tests -name '*.c' -o -name '*.h' -o -name '*.inc'
}
c_files | xargs clang-format-22 --dry-run --Werror
python3 ci/check_layers.py
shellcheck .ci/run ci/*.sh
flake8 ci tests
find ci tests -name '*.py' ! -name 'test_*' -print0 | MYPYPATH=tests/cli xargs -0 mypy --strict
ci/lint-web.sh

cmake -B build-clang -DCMAKE_C_COMPILER=clang-22 -DZXGOLD_WERROR=ON
cmake --build build-clang --target zxgold --parallel "$(nproc)"
build-clang/zxgold test --out build-clang/zxgold-out
c_files | grep '\.c$' |
    xargs -P "$(nproc)" -n 4 clang-tidy-22 -p build-clang --quiet --extra-arg=-DZXGOLD_NO_FORCED_INLINE
