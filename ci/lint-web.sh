#!/bin/sh
# Lints the report's scripts, and checks their JSDoc types.
set -eu
cd "$(dirname "$0")/../src/report/web"

# Debian's own modules are here, where a Node.js from elsewhere would not look.
export NODE_PATH="${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs:/usr/lib/nodejs"
eslint --max-warnings 0 --format unix ./*.js
tsc --allowJs --checkJs --noEmit --strict --target es2019 --lib es2019,dom --typeRoots . ./*.js
