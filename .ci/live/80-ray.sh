#!/usr/bin/env bash
# Ray for real, on loopback: our own cluster, then two nodes that lose a worker and a whole node mid-run.
source "$(dirname "$0")/../live.bash"

type -P bwrap >/dev/null || install_packages bubblewrap
install_extras ray
pip install --quiet --disable-pip-version-check psutil
run_live_tests tests/runner
