#!/usr/bin/env bash
# The HTML report, driven in headless Chromium and Firefox.
source "$(dirname "$0")/../live.bash"

install_extras browser
if [[ -z "${CHROMIUM:-}$(type -P chromium chromium-browser google-chrome)" ]]; then
    install_packages chromium
fi
if [[ -z "${FIREFOX:-}$(type -P firefox-esr firefox)" ]]; then
    install_packages firefox-esr
fi
# Brackets stretch only with a math font, which the second of these has.
if [[ -z "$(fc-list | grep -i math)" ]]; then
    install_packages fonts-dejavu-core fonts-dejavu-extra
fi
run_live_tests tests/report/page
