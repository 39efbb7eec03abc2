#!/usr/bin/env bash
# From sampling through construction to the verifier, on a real model.
source "$(dirname "$0")/../live.bash"
install_torch
install_extras local
run_live_tests tests/candidates
