#!/bin/sh
# Installs what is missing, builds zxgold, and runs the scenarios. Arguments go to `zxgold test`.
set -eu
cd "$(dirname "$0")/.."

ci/setup.sh build
[ -f build/CMakeCache.txt ] || cmake -B build -DZXGOLD_TESTS=OFF
cmake --build build --target zxgold --parallel "$(nproc)"
exec build/zxgold test "$@"
