# shellcheck shell=bash
# What the deployment checks share: the checkout, a scratch folder, and an end to their processes.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
bin=${CHARTD_BIN:-$root/build/bin}
scratch=$(mktemp -d)
started=()
export bin no_proxy=127.0.0.1,localhost

clean_up() {
  kill "${started[@]}" 2>/dev/null || true
  wait || true
  rm -rf --one-file-system "$scratch"
}
trap clean_up EXIT

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# need_base_system PACKAGE...: installs those here, and puts a minimal Debian in $base. It is the
# release that $release names, else Debian 12. BASE_SYSTEM may name a folder in which it is kept
# from one check to the next.
need_base_system() {
  ((EUID == 0)) || fail "this check needs root"
  # shellcheck source=config/packages.sh
  source "$root/config/packages.sh"
  install_packages debootstrap curl "$@"
  base=${BASE_SYSTEM:-$scratch/base}
  release=${release:-bookworm}
  if [[ -e $base/etc/outer-authorities.crt ]]; then
    grep -qx "VERSION_CODENAME=$release" "$base/usr/lib/os-release" || fail "$base is not Debian $release"
    return
  fi
  debootstrap --variant=minbase "$release" "$base" ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"} >/dev/null
  rm -f "$base"/var/cache/apt/archives/*.deb
  cp /etc/hosts "$base/etc/hosts"
  # Behind a proxy with its own authority, npm must trust what this machine trusts.
  cp /etc/ssl/certs/ca-certificates.crt "$base/etc/outer-authorities.crt"
}

# background COMMAND...: its id is then ${started[-1]}.
background() {
  "$@" &
  started+=($!)
}

# eventually COMMAND...
eventually() {
  local deadline=$((SECONDS + ${TIMEOUT_SECONDS:-60}))
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || fail "this never came true: $*"
    sleep 0.1
  done
}

# start_chartd NAME FLAG...: on a free port of loopback, which it puts in $port.
start_chartd() {
  local log=$scratch/$1.log
  "$bin/chartd" --bind 127.0.0.1 --port 0 --lang en --data-dir "$scratch/$1" "${@:2}" >"$log" 2>&1 &
  started+=($!)
  eventually grep -q 'listening on port' "$log"
  port=$(sed -n 's/.*listening on port //p' "$log")
  export port
}

# start_nginx CONFIG: unprivileged, with all its files in the scratch folder.
start_nginx() {
  local kind paths="access_log off;"
  for kind in client_body proxy fastcgi uwsgi scgi; do paths+=" ${kind}_temp_path $scratch/$kind;"; done
  chmod 755 "$scratch"
  sed "s|^http {|& $paths|" "$1" >"$scratch/nginx-run.conf"
  background /usr/sbin/nginx -e "$scratch/nginx.log" -c "$scratch/nginx-run.conf" \
    -g "daemon off; pid $scratch/nginx.pid;"
}

free_port() {
  start_chartd probe --validate-only
  kill "${started[-1]}"
  wait "${started[-1]}"
  unset 'started[-1]'
}

# round_trip URL TOKEN PACKAGE: it must come back byte for byte.
round_trip() {
  curl -fsS -o /dev/null -H "Authorization: Bearer $2" -T "$3" "$1/test.pez"
  curl -fsS "$1/test.pez" | cmp - "$3"
}
