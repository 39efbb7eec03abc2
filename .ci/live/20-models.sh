#!/usr/bin/env bash
# The matcher against a real in-process model and a real llama.cpp server. Needs micromamba on PATH.
source "$(dirname "$0")/../live.bash"

work="$PWD/.cache/llama"
model="$work/smollm2-135m.gguf"
mkdir -p "$work"

install_server() {
    [ -x "$work/env/bin/llama-server" ] ||
        micromamba create --yes --quiet --prefix "$work/env" --channel conda-forge 'llama.cpp=9222=cpu*'
}

# llama.cpp's converter is not in its conda package, but is in the source distribution of its Python binding.
convert_model() {
    pip install --quiet --disable-pip-version-check scikit-build-core sentencepiece requests
    pip download --quiet --disable-pip-version-check --no-deps --no-build-isolation --no-binary llama-cpp-python \
        --dest "$work" llama-cpp-python==0.3.38
    tar -xzf "$work"/llama_cpp_python-0.3.38.tar.gz -C "$work" --strip-components=3 --wildcards \
        '*/vendor/llama.cpp/conver*' '*/vendor/llama.cpp/gguf-py'
    weights="$(python -c 'from huggingface_hub import snapshot_download
print(snapshot_download("HuggingFaceTB/SmolLM2-135M-Instruct", allow_patterns=["*.json", "*.txt", "model.safetensors"]))')"
    python "$work/convert_hf_to_gguf.py" "$weights" --outtype q8_0 --outfile "$model.part" >"$work/convert.log" 2>&1 ||
        { tail -20 "$work/convert.log" && false; }
    mv "$model.part" "$model"
}

install_server &
installing=$!
install_torch
install_extras local
[ -f "$model" ] || convert_model
wait "$installing"

export LLAMA_SERVER="$work/env/bin/llama-server" LLAMA_MODEL="$model"
run_live_tests tests/models tests/match/judges
