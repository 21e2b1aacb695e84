#!/usr/bin/env bash
# Fails, saying what to do, unless Go is at least the version in go.mod.
set -euo pipefail
cd "$(dirname "$0")/.."

needed=$(awk '$1 == "go" { print $2 }' go.mod)
advice="gridjudge needs Go $needed or newer: see https://go.dev/doc/install"

if ! command -v go >/dev/null; then
  echo "Go is not on the PATH. $advice" >&2
  exit 1
fi

# Asked inside the module, an older Go may fetch the needed one and answer for it.
found=$(go env GOVERSION) || found=$(cd / && go env GOVERSION)
found=$(grep -oE '[0-9]+(\.[0-9]+)+' <<<"$found" | head -n 1) || found=0
oldest=$(printf '%s\n' "$needed" "$found" | sort -t . -k 1,1n -k 2,2n -k 3,3n | head -n 1)
if [[ $oldest != "$needed" ]]; then
  echo "This is Go $found. $advice" >&2
  exit 1
fi
