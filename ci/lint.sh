#!/bin/sh
# Formatting, static analysis and layering, for every language here. Needs a configured build/.
set -eu
cd "$(dirname "$0")/.."

ci/setup.sh lint
c_files() {
    find src tests -name '*.c' -o -name '*.h' -o -name '*.inc'
}
c_files | xargs clang-format --dry-run --Werror
python3 ci/check_layers.py
shellcheck .ci/run ci/*.sh
flake8 ci tests
find ci tests -name '*.py' ! -name 'test_*' -print0 | MYPYPATH=tests/cli xargs -0 mypy --strict
ci/lint-web.sh
c_files | grep '\.c$' | xargs -P "$(nproc)" -n 4 clang-tidy -p build --quiet \
    --extra-arg=-DZXGOLD_NO_FORCED_INLINE --extra-arg=-Wno-unknown-warning-option \
    --extra-arg=-Wno-ignored-optimization-argument --extra-arg=-Qunused-arguments
