#!/bin/sh
# Installs what is missing, builds, and runs the benchmark. See --help for its arguments.
set -eu
cd "$(dirname "$0")/.."

ci/setup.sh build test bench
cmake -B build -DZXGOLD_TESTS=ON >&2
cmake --build build --target zxgold z80ex_peer jump_floor --parallel "$(nproc)" >&2
PYTHONPATH=tests/cli exec python3 -B tests/bench/bench.py "$@"
