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
    container: debian:12
    timeout-minutes: 30
    steps:
      - name: Install Git
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends git ca-certificates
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
