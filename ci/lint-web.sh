#!/bin/sh
# Lints the report's scripts, and checks their JSDoc types.
set -eu
cd "$(dirname "$0")/.."

npm ci --prefix ci/web --no-audit --no-fund
PATH="$PWD/ci/web/node_modules/.bin:$PATH"
eslint --max-warnings 0 --config ci/web/eslint.config.js src/report/web ci/web/eslint.config.js
tsc --allowJs --checkJs --noEmit --strict --lib es2025,dom src/report/web/*.js
tsc --allowJs --checkJs --noEmit --strict --module nodenext --skipLibCheck ci/web/eslint.config.js
