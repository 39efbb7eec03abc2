#!/usr/bin/env bash
# The real server, and the rewards in TRL, verl and OpenRLHF. It comes last, since verl wants an older transformers.
source "$(dirname "$0")/../live.bash"

install_torch
install_extras serve
# A newer transformers has left a version of `kernels` that the older one cannot import.
pip install --quiet --disable-pip-version-check --no-compile trl==1.20.0 verl==0.9.1 'transformers[kernels]'
# Its rollout executor needs none of its GPU libraries.
pip install --quiet --disable-pip-version-check --no-compile --no-deps openrlhf==0.11.2
run_live_tests tests/integrations/server tests/integrations/test_live_trainers.py
