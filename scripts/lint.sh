#!/usr/bin/env bash
# Runs golangci-lint at the pinned version, installing it under bin/ if need be.
set -euo pipefail
cd "$(dirname "$0")/.."

version=2.12.2
prefix=$PWD/bin/golangci-lint-$version
PATH=$prefix/bin:$PATH

if [[ ! -x $prefix/bin/golangci-lint && $(golangci-lint version 2>/dev/null) != *"version $version "* ]]; then
  echo "Installing golangci-lint $version in $prefix" >&2
  # A ready-made build takes seconds; compiling it takes minutes.
  { command -v micromamba >/dev/null && micromamba create -q -y -p "$prefix" -c conda-forge "golangci-lint=$version"; } ||
    GOBIN=$prefix/bin go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
  hash -r
fi
exec golangci-lint run --allow-parallel-runners "$@"
