#!/bin/sh
# Installs what is missing, and runs all tests: on the optimised build, then under ASan and UBSan.
set -eu
cd "$(dirname "$0")/.."

build_and_test() {
    folder=$1
    shift
    # Debian's own Python is the one that has the modules that setup.sh installs.
    [ ! -x /usr/bin/python3 ] || set -- "$@" -DPython3_EXECUTABLE=/usr/bin/python3
    cmake -B "$folder" -DZXGOLD_TESTS=ON "$@"
    cmake --build "$folder" --parallel "$(nproc)"
    (cd "$folder" && ctest --output-on-failure --no-tests=error --parallel "$(nproc)")
}

ci/setup.sh build test package
build_and_test build "$@"
build_and_test build-sanitize -DZXGOLD_SANITIZE=ON "$@"
