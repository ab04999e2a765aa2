# shellcheck shell=bash disable=SC2034
# The Debian packages that each kind of work needs, and how to get them. Sourced by ./run.

BUILD_PACKAGES=(
  g++ cmake ninja-build ccache pkg-config nodejs npm
  libboost1.81-dev libboost-url1.81-dev libspdlog-dev libfmt-dev nlohmann-json3-dev libexpected-dev
  libsimdjson-dev libzip-dev libyaml-cpp-dev libsndfile1-dev libssl-dev zlib1g-dev libpng-dev
  libjpeg-dev libgif-dev libwebp-dev libmpg123-dev libogg-dev libkissfft-dev
  libsqlite3-dev libcli11-dev libqrcodegencpp-dev libsystemd-dev libavahi-client-dev libutfcpp-dev
)
TEST_PACKAGES=(
  chromium libgtest-dev libgmock-dev librapidcheck-dev curl systemd iproute2 lame ffmpeg
)
# Debian 12 and 13 both have Clang 19, so the lints give the same results on both.
LINT_PACKAGES=(clang-19 clang-format-19 clang-tidy-19 shellcheck git)
FUZZ_PACKAGES=(clang-19 libclang-rt-19-dev)
WINDOWS_PACKAGES=(
  g++-mingw-w64-x86-64-posix gcc-mingw-w64-x86-64-posix debian-archive-keyring
  make patch bzip2 xz-utils tcl librsvg2-bin icoutils
)
BROWSER_PACKAGES=(
  webkit2gtk-driver gstreamer1.0-plugins-base gstreamer1.0-plugins-good firefox-esr
  xvfb xauth libegl1 libgl1 libgles2 libgl1-mesa-dri pulseaudio
)
WINE_PACKAGES=(wine wine64 unzip)
# Debian starts nginx as it installs it, so ./run test leaves it out, and skips the one check.
BENCH_PACKAGES=(nginx-light wrk unzip pulseaudio)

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
  # Debian 12's default Boost is too old, and Debian 13 has no 1.81: there the default is used.
  [[ -n $(apt-cache show libboost-url1.81-dev 2>/dev/null) ]] || missing=("${missing[@]/1.81/}")
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}
