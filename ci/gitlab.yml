# Copy into .gitlab-ci.yml, or include it from there. The merge request shows the failures and
# links to the report.
zxgold:
  image: debian:12
  variables:
    ZXGOLD_SOURCE: . # where zxgold is in the checkout, such as a submodule's path
    GIT_SUBMODULE_STRATEGY: normal
  script:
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
