# shellcheck shell=bash
# What .ci/tidy and .ci/stands-alone share: the files, their flags, and the record of what passed.
# Both work on the current folder, with the configured build that BUILD_DIR names (default: build).
set -euo pipefail
export LC_ALL=C
build=${BUILD_DIR:-build}
database=$build/compile_commands.json
passed=${XDG_CACHE_HOME:-$HOME/.cache}/chartd-lint
scratch=$(mktemp -d "$build/lint.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$passed"

# One list of flags serves every file: all the definitions and include folders of the build.
mapfile -t flags < <(
  node -e 'for (const entry of JSON.parse(fs.readFileSync(0))) console.log(entry.command)' <"$database" |
    xargs -n 1000 printf '%s\n' | sed -nE '/^-isystem$/ { N; s/\n//; p }; /^-[DI]./p' | grep -vx -- -DNDEBUG | sort -u
)
flags+=(-std=c++20)

compiler=$(sed -nE '/"command": /{ s/.*"command": "([^ ]+).*/\1/p; q }' "$database")
if [[ $compiler == *mingw* ]]; then
  # Clang does not find Debian's C++ library for Windows by itself.
  library=$("$compiler" -print-file-name=include/c++)
  flags+=(--target=x86_64-w64-mingw32 -nostdinc++ "-isystem$library" "-isystem$library/x86_64-w64-mingw32")
  for_this_system() { grep /windows/ || true; }
else
  for_this_system() { grep -v /windows/ || true; }
fi

# project_files PATTERN [PATH...]: this system's files of that name, under those paths or anywhere.
project_files() {
  local paths=("${@:2}")
  ((${#paths[@]} > 0)) || paths=(common server client tests)
  find "${paths[@]}" -name node_modules -prune -o -name "$1" -print | for_this_system | sort
}

declare -A own_includes
while IFS=: read -r file header; do
  if [[ -e $header ]]; then own_includes[$file]+=" $header"; fi
done < <(grep -r --include='*.[ch]pp' --exclude-dir=node_modules '^#include "' common server client tests |
  sed -E 's/#include "([^"]*)".*/\1/')

# with_headers FILE...: those, and the project's headers that they include, however indirectly.
with_headers() {
  local files=("$@") header i
  local -A seen
  for ((i = 0; i < ${#files[@]}; i++)); do
    for header in ${own_includes[${files[i]}]:-}; do
      [[ -v seen[$header] ]] || files+=("$header")
      seen[$header]=1
    done
  done
  printf '%s\n' "${files[@]}"
}

# All that a result depends on besides the project's files. The checkout's own place is left out,
# so that two checkouts share their results.
circumstances=$({
  dpkg-query -W clang-19 'libstdc++-*-dev' 'libboost*-dev' libcli11-dev libfmt-dev libgtest-dev \
    libsimdjson-dev libspdlog-dev nlohmann-json3-dev 2>/dev/null || true
  printf '%s\n' "${flags[@]}" | sed "s|$PWD/$build|BUILD|; s|$PWD|SOURCE|" | sort
  cat "$0" "${BASH_SOURCE[0]}"
} | sha256sum)

# record_of FILE...: the name of a file that exists if these have passed with their present content.
record_of() {
  echo "$passed/$({
    echo "$circumstances"
    with_headers "$@" | xargs sha256sum
  } | sha256sum | cut -c 1-64)"
}

# in_parallel COMMAND...: starts it as soon as a core is free. Its output is shown only if it fails.
in_parallel() {
  while (($(jobs -rp | wc -l) >= $(nproc))); do wait -n || true; done
  {
    local output
    output=$("$@" 2>&1) || echo "$output" | tee -a "$scratch/failures"
  } &
}

# Waits for all that in_parallel has started, and fails if any of it has.
wait_for_all() {
  wait
  [[ ! -e $scratch/failures ]]
}
