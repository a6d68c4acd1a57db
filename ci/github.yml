# Copy to .github/workflows/zxgold.yml. Failures are marked at their steps, and the report is kept.
name: zxgold

on: [push, pull_request]

permissions:
  contents: read

env:
  ZXGOLD_SOURCE: . # where zxgold is in the checkout, such as a submodule's path

jobs:
  scenarios:
    runs-on: ubuntu-latest
    container: gcc:16
    timeout-minutes: 30
    steps:
      - name: Install CMake
        run: |
          curl -fsSL "https://github.com/Kitware/CMake/releases/download/v4.4.4/cmake-4.4.4-linux-$(uname -m).tar.gz" |
            tar -xz -C /usr/local --strip-components=1
      - uses: actions/checkout@v5
        with:
          submodules: true
      - name: Build zxgold
        run: |
          "$ZXGOLD_SOURCE/ci/setup.sh" build
          cmake -S "$ZXGOLD_SOURCE" -B /tmp/zxgold -DZXGOLD_TESTS=OFF
          cmake --build /tmp/zxgold --parallel "$(nproc)"
      - name: Run the scenarios
        run: /tmp/zxgold/zxgold test --report --junit zxgold-out/junit.xml
      - name: Upload the report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: zxgold-report
          path: zxgold-out
