#!/usr/bin/env bash
# The built wheel must work outside the checkout, which an editable install cannot show.
source "$(dirname "$0")/../live.bash"

scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
pip install --quiet --disable-pip-version-check --no-deps --target "$scratch/site" .
cp examples/responses.jsonl "$scratch"
cd "$scratch"
export PYTHONPATH="$scratch/site"
python -c 'import answermatch, os; assert answermatch.__file__.startswith(os.environ["PYTHONPATH"])'
python -m answermatch grade responses.jsonl --out verdicts.jsonl --json
