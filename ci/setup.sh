#!/bin/sh
# setup.sh GROUP...: installs the missing Debian packages of those groups in packages.txt.
set -eu

missing=
for group in "$@"; do
    packages=$(sed -n "s/^$group: //p" "$(dirname "$0")/packages.txt")
    for package in $packages; do
        if ! dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed'; then
            missing="$missing $package"
        fi
    done
done
[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null; then
    echo "This is not Debian; going on in the hope that these are installed:$missing" >&2
    exit 0
fi
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
echo "Installing:$missing" >&2
$as_root apt-get update -qq
# shellcheck disable=SC2086 # a list of words
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
