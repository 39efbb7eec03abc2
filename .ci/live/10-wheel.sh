#!/usr/bin/env bash
# The base install, from a built wheel and from a git URL, in an environment of its own outside the checkout.
set -euo pipefail
checkout="$(cd "$(dirname "$0")/../.." && pwd)"
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp "$checkout/examples/responses.jsonl" .
"${PYTHON:-python3}" -m venv env
export PATH="$scratch/env/bin:$PATH" PIP_QUIET=1 PIP_DISABLE_PIP_VERSION_CHECK=1

grades_and_reports() {
    rm -f verdicts.jsonl ./*.html
    answermatch grade responses.jsonl --out verdicts.jsonl --report graded.html --json >summary.json
    answermatch report verdicts.jsonl --out report.html
    [ "$(wc -l <verdicts.jsonl)" = "$(wc -l <responses.jsonl)" ]
    for page in graded.html report.html; do
        grep -q 'id="panel-leaderboard"' "$page"
        grep -q '<script type="module">' "$page"
    done
}

names_its_install_command() {
    local status=0
    answermatch "$@" 2>message || status=$?
    [ "$status" = 2 ] && grep 'pip install' message
}

pip wheel --no-deps --wheel-dir dist "$checkout"
pip install --no-compile dist/answermatch-*.whl
grades_and_reports
python -c 'from importlib.util import find_spec; assert not any(map(find_spec, ["torch", "ray", "pyarrow"]))'
printf PAR1 >rows.parquet
names_its_install_command grade rows.parquet
names_its_install_command grade responses.jsonl --engine ray
names_its_install_command check 'old footwear' --reference 'worn shoes' --matcher local

pip uninstall --yes answermatch
pip install --no-compile "git+file://$checkout@$(git -C "$checkout" rev-parse HEAD)"
grades_and_reports
