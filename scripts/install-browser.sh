#!/usr/bin/env bash
# Installs Debian's Chromium for the page's tests, unless a browser is at hand.
set -euo pipefail

for browser in "${NMS_CHROMIUM:-}" chromium google-chrome chromium-browser; do
  if command -v "$browser" > /dev/null; then
    exit
  fi
done
as_root=$([ "$(id -u)" = 0 ] || echo sudo)
$as_root apt-get update --quiet=2
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install --quiet=2 --yes --no-install-recommends chromium > /dev/null
