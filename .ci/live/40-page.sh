#!/usr/bin/env bash
# The HTML report, driven in headless Chromium.
source "$(dirname "$0")/../live.bash"

install_extras browser
if [[ -z "${CHROMIUM:-}$(type -P chromium chromium-browser google-chrome)" ]]; then
    as_root=(env DEBIAN_FRONTEND=noninteractive)
    [[ "$(id -u)" == 0 ]] || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core >/dev/null
fi
run_live_tests tests/report/page
