#!/bin/sh
# Lints the report's scripts, and checks their JSDoc types. The tools go in build-web.
set -eu
cd "$(dirname "$0")/.."

mkdir -p build-web
cp -R ci/web/. build-web
npm ci --prefix build-web --no-audit --no-fund
PATH="$PWD/build-web/node_modules/.bin:$PATH"
eslint --max-warnings 0 --config build-web/eslint.config.js src/report/web ci/web
tsc --allowJs --checkJs --noEmit --strict --target es2019 --lib es2019,dom src/report/web/*.js
tsc --allowJs --checkJs --noEmit --strict --module nodenext --skipLibCheck build-web/eslint.config.js
