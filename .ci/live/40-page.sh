#!/usr/bin/env bash
# The HTML report, driven in headless Chromium.
source "$(dirname "$0")/../live.bash"

install_extras browser
if [[ -z "${CHROMIUM:-}$(type -P chromium chromium-browser google-chrome)" ]]; then
    install_packages chromium fonts-dejavu-core fonts-dejavu-extra
fi
run_live_tests tests/report/page
