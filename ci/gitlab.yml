# Copy into .gitlab-ci.yml, or include it from there. The merge request shows the failures and
# links to the report.
zxgold:
  image: gcc:16
  variables:
    ZXGOLD_SOURCE: . # where zxgold is in the checkout, such as a submodule's path
    GIT_SUBMODULE_STRATEGY: normal
  script:
    - |
      curl -fsSL "https://github.com/Kitware/CMake/releases/download/v4.4.4/cmake-4.4.4-linux-$(uname -m).tar.gz" |
        tar -xz -C /usr/local --strip-components=1
    - '"$ZXGOLD_SOURCE/ci/setup.sh" build'
    - cmake -S "$ZXGOLD_SOURCE" -B /tmp/zxgold -DZXGOLD_TESTS=OFF
    - cmake --build /tmp/zxgold --parallel "$(nproc)"
    - /tmp/zxgold/zxgold test --report --junit zxgold-out/junit.xml
  artifacts:
    when: always
    expose_as: zxgold report
    paths:
      - zxgold-out/
    reports:
      junit: zxgold-out/junit.xml
