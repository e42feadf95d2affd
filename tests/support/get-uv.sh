# Puts uv on PATH. If it is missing, it is installed under .tools, and nothing outside the checkout changes.
PATH="$PATH:$PWD/.tools/bin"
if ! command -v uv >/dev/null; then
  if python3 -m pip --version >/dev/null 2>&1; then
    python3 -m pip install --quiet --target .tools uv
  else
    if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
      apt-get update -qq
      DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends ca-certificates python3-venv
    fi
    python3 -m venv .tools
    .tools/bin/pip install --quiet uv
  fi
fi
