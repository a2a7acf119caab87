#!/usr/bin/env bash
# Installs one of spaCy's models for a Python: from conda-forge if micromamba is at hand, and else from its makers.
# The packages of these names on PyPI are not theirs.
set -euo pipefail
python=$1 model=$2

if "$python" -c "import importlib.util, sys; sys.exit(not importlib.util.find_spec('$model'))"; then
  echo "$model is installed."
elif command -v micromamba > /dev/null; then
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  micromamba create --quiet --yes --prefix "$scratch/env" --channel conda-forge --no-deps "spacy-model-$model=3.8"
  packages=$("$python" -c "import sysconfig; print(sysconfig.get_path('purelib'))")
  find "$scratch/env" -type d -name "$model*" -prune -exec cp -R {} "$packages" \;
  echo "Installed $model."
else
  "$python" -m spacy download "$model"
fi
