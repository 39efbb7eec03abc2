#!/usr/bin/env bash
# The five protocols on a real chat model, the audit with a real encoder, and hf:// through the datasets library.
source "$(dirname "$0")/../live.bash"
install_torch
install_extras local,datasets
run_live_tests tests/multiple_choice
