# Sourced by each script in .ci/live/, which .ci/run runs in name order:
#
#     source "$(dirname "$0")/../live.bash"
#     install_torch
#     install_extras local
#     run_live_tests tests/models
#
# The scripts share one environment. It is apart from .venv, so that `make test` never sees a heavy extra.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

LIVE_VENV="$PWD/.cache/live-venv"
make --silent VENV=.cache/live-venv .cache/live-venv/.test
export PATH="$LIVE_VENV/bin:$PATH"

# Call this before any extra that needs torch: left unpinned, pip fetches a CUDA build of several gigabytes.
install_torch() {
    pip install --quiet --disable-pip-version-check torch==2.13.0
}

install_extras() {
    pip install --quiet --disable-pip-version-check --editable ".[$1]"
}

install_packages() {
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    [[ "$(id -u)" == 0 ]] || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

run_live_tests() {
    python -m pytest -q -m live "$@"
}
