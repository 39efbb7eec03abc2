#!/usr/bin/env bash
# Code run against its tests in real bubblewrap: every limit, every forgery and every layout.
source "$(dirname "$0")/../live.bash"

type -P bwrap >/dev/null || install_packages bubblewrap
python -m pytest -q -m 'live or not live' tests/match/sandbox tests/match/code/test_running.py
answermatch grade examples/code/tested.jsonl --run-tests
