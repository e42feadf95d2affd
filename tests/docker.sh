#!/usr/bin/env bash
# Builds and runs the Dockerfile with no Docker engine and no image registry. It needs root on Debian, and CI leaves it out.
# Most of its time goes into a base system. To keep that for the next run, name a new folder: tests/docker.sh FOLDER
set -euo pipefail
[ "$(id -u)" = 0 ] || { echo "Run this as root: debootstrap and buildah's chroot need it." >&2; exit 1; }

work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
system=$(realpath -m "${1:-$work/system}")
cd "$(dirname "$0")/.."
source tests/support/get-uv.sh

if ! command -v buildah >/dev/null || ! command -v debootstrap >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends buildah debootstrap ca-certificates
fi

# Images and containers stay inside the work folder, apart from any that this machine has.
cat >"$work/storage.conf" <<END
[storage]
driver = "vfs"
graphroot = "$work/storage"
runroot = "$work/run"
END
export CONTAINERS_STORAGE_CONF="$work/storage.conf" BUILDAH_ISOLATION=chroot BUILDAH_FORMAT=docker

if [ ! -x "$system/usr/bin/python3" ]; then
  echo "Making a base system with debootstrap."
  debootstrap --variant=minbase --include=python3,python3-venv bookworm "$system" >"$work/debootstrap.log" ||
    { tail "$work/debootstrap.log" >&2; exit 1; }
  rm -f "$system"/var/cache/apt/archives/*.deb
fi

# The build reaches Python's packages as this machine does.
certificates=/etc/ssl/certs/ca-certificates.crt
base=$(buildah from scratch)
buildah copy --quiet "$base" "$system" /
buildah copy --quiet "$base" "$certificates" "$certificates"
[ ! -f /etc/pip.conf ] || buildah copy --quiet "$base" /etc/pip.conf /etc/pip.conf
buildah config --env PATH=/usr/sbin:/usr/bin:/sbin:/bin --env "SSL_CERT_FILE=$certificates" "$base"
buildah commit --quiet --rm "$base" blackjack-base

buildah build --pull-never --build-arg BASE=blackjack-base --tag blackjack-table .
container=$(buildah from --pull-never blackjack-table)
uv run --locked --all-extras --group test python -m tests.docker_check "$container"
