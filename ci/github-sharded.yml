# As github.yml, with the suite split over four machines. The `merge` job has the verdict.
name: zxgold

on: [push, pull_request]

permissions:
  contents: read

env:
  ZXGOLD_SOURCE: . # where zxgold is in the checkout, such as a submodule's path

jobs:
  shard:
    runs-on: ubuntu-latest
    container: gcc:16
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - &install-cmake
        name: Install CMake
        run: |
          curl -fsSL "https://github.com/Kitware/CMake/releases/download/v4.4.4/cmake-4.4.4-linux-$(uname -m).tar.gz" |
            tar -xz -C /usr/local --strip-components=1
      - &check-out
        uses: actions/checkout@v5
        with:
          submodules: true
      - &build
        name: Build zxgold
        run: |
          "$ZXGOLD_SOURCE/ci/setup.sh" build
          cmake -S "$ZXGOLD_SOURCE" -B /tmp/zxgold -DZXGOLD_TESTS=OFF
          cmake --build /tmp/zxgold --parallel "$(nproc)"
      - name: Run this shard
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: /tmp/zxgold/zxgold test --shard "$SHARD" --run-id "$GITHUB_SHA"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: zxgold-out
          overwrite: true

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: gcc:16
    timeout-minutes: 30
    steps:
      - *install-cmake
      - *check-out
      - *build
      - uses: actions/download-artifact@v5
        with:
          pattern: shard-*
          path: zxgold-out
          merge-multiple: true
      - name: Merge the shards
        run: /tmp/zxgold/zxgold merge --report --junit zxgold-out/junit.xml
      - name: Upload the report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: zxgold-report
          path: zxgold-out
          overwrite: true
