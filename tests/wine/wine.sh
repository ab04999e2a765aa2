# shellcheck shell=bash
# A Wine of the tests' own, with its prefix in the build folder. Sourced by tests/wine/run.

# Debian's Wine has no preloader. A heap at a random address can then lie where Wine must map a
# page, and the program exits with 1 and no word. So addresses are not randomised here.
wine() { setarch --addr-no-randomize wine "$@"; }

# start_wine PREFIX
start_wine() {
  export WINEPREFIX=$1 WINEDEBUG=-all LC_ALL=C.UTF-8
  # Wine then offers no download of Mono or Gecko, adds no menu entry, and starts no browser.
  export WINEDLLOVERRIDES='mscoree=;mshtml=;winemenubuilder.exe=;winebrowser.exe='
  unset DISPLAY WAYLAND_DISPLAY
  [[ -e $WINEPREFIX/ready ]] || make_prefix
  # A run that was killed leaves its server, and a second one would not start.
  stop_wine
  wineserver --wait
  # Wine's own services start now, and stay, so that no test waits for them or inherits them.
  wineserver --persistent
  wine wineboot </dev/null &>/dev/null
}

# Ends the processes of this prefix, and no others.
stop_wine() { wineserver --kill || true; }

make_prefix() {
  mkdir -p "$WINEPREFIX"
  wine wineboot --init
  wine winecfg -v win10
  # With this driver a console window needs no display.
  wine reg add 'HKCU\Software\Wine\Drivers' /v Graphics /d null /f
  # A crash ends the program, and opens no dialog.
  wine reg add 'HKCU\Software\Wine\WineDbg' /v ShowCrashDialog /t REG_DWORD /d 0 /f
  # The default browser only writes down the address that it is given.
  wine reg delete 'HKCR\http\shell\open' /f
  wine reg add 'HKCR\http\shell\open\command' /d 'cmd /c echo "%1" >>C:\browser.txt' /f
  wineserver --wait
  touch "$WINEPREFIX/ready"
} >/dev/null </dev/null

# write_launcher PROGRAM LAUNCHER
# The launcher becomes the program, so that a signal to its process id reaches the program.
write_launcher() {
  {
    echo '#!/usr/bin/env bash'
    declare -p WINEPREFIX WINEDEBUG WINEDLLOVERRIDES LC_ALL
    printf 'exec setarch --addr-no-randomize wine %q "$@"\n' "$1"
  } >"$2"
  chmod +x "$2"
}
