#!/usr/bin/env bash
# Our plug-ins in the real tools: Inspect on its mock model, lm-eval on its dummy model, and beside Math-Verify.
source "$(dirname "$0")/../live.bash"

install_extras inspect,datasets,bench
pip install --quiet --disable-pip-version-check 'lm-eval>=0.4.10,<0.5'
run_live_tests tests/integrations --ignore tests/integrations/server --ignore tests/integrations/test_live_trainers.py
