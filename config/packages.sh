# shellcheck shell=bash disable=SC2034
# The Debian 12 packages that each kind of work needs, and how to get them. Sourced by ./run.

BUILD_PACKAGES=(
  g++ cmake ninja-build ccache pkg-config nodejs npm
  libboost1.81-dev libboost-url1.81-dev libspdlog-dev libfmt-dev nlohmann-json3-dev libexpected-dev
  libsimdjson-dev libzip-dev libyaml-cpp-dev libsndfile1-dev libssl-dev zlib1g-dev libpng-dev
  libsqlite3-dev libcli11-dev libqrcodegencpp-dev libsystemd-dev libavahi-client-dev
)
TEST_PACKAGES=(chromium libgtest-dev libgmock-dev librapidcheck-dev curl systemd)
LINT_PACKAGES=(clang-format-16 clang-tidy-16 shellcheck git)
FUZZ_PACKAGES=(clang-16 libclang-rt-16-dev)
# Debian starts nginx as it installs it, so ./run test leaves it out, and skips the one check.
BENCH_PACKAGES=(nginx-light wrk unzip)

is_listed() { dpkg-query -W -f='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed; }

is_installed() {
  case $1 in
    # Node is often installed without apt. Under WSL the one in /mnt is Windows's, and of no use.
    nodejs | npm) command -v "${1%js}" | grep -qv '^/mnt/' ;;
    libboost1.81-dev | libboost-url1.81-dev) is_listed "$1" || is_listed libboost-url-dev ;;
    *) is_listed "$1" ;;
  esac
}

# Installs those of its arguments that are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt, so nothing is installed. These Debian 12 packages, or what"
    echo "stands for them here, are needed:"
    echo "$*" | fold -s -w 96 | sed 's/^/  /'
    return
  fi
  local package missing=() as_root=()
  for package; do is_installed "$package" || missing+=("$package"); done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing with apt: ${missing[*]}"
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq || echo "Going on with the package lists that are there."
  # Later systems have only a later Boost.
  apt-cache show libboost-url1.81-dev >/dev/null 2>&1 || missing=("${missing[@]/1.81/}")
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}
