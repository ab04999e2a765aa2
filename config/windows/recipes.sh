# shellcheck shell=bash disable=SC2154,SC2086
# How each library of libraries.txt is built. Sourced by build-libraries, which sets $here, $prefix
# and $package, and runs a recipe in the library's unpacked folder.
# The LGPL libraries (mpg123, LAME, libsndfile) become DLLs. All others are static.

HOST=x86_64-w64-mingw32
JOBS=$(getconf _NPROCESSORS_ONLN)
export CC=$HOST-gcc-posix CXX=$HOST-g++-posix
# gcc 14 makes errors of what older C code was only warned about.
export CFLAGS="-O2 -Wno-error=incompatible-pointer-types -Wno-error=implicit-function-declaration"
# config/cmake/toolchain.cmake says why every C++ file needs the second flag.
export CXXFLAGS="-O2 -fno-ipa-ra"
export LDFLAGS="-static-libgcc -s"

with_cmake() {
  cmake -S . -B out -G Ninja --toolchain "$here/toolchain.cmake" -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_{C,CXX}_FLAGS_RELEASE=-DNDEBUG -DCMAKE_INSTALL_PREFIX="$prefix" \
    -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@"
  cmake --build out --parallel "$JOBS" --target install
}

configure() { ./configure --host="$HOST" --prefix="$prefix" --disable-dependency-tracking "$@"; }

with_configure() {
  configure "$@"
  make -j "$JOBS" install
}

# static_library NAME: archives the objects of this folder.
static_library() {
  rm -f "$prefix/lib/lib$1.a"
  "$HOST-ar" rcs "$prefix/lib/lib$1.a" ./*.o
}

# pkg_config_file NAME LIBRARY VERSION
pkg_config_file() {
  printf '%s\n' "Name: $1" "Description: $1" "Version: $3" "Libs: -L$prefix/lib -l$2" \
    "Cflags: -I$prefix/include" >"$prefix/lib/pkgconfig/$1.pc"
}

# notice NAME FILE...: keeps a library's terms for the zip, under the names of its Debian files.
notice() {
  {
    echo "Built from these files of Debian's package $package:"
    (cd "../$package.download" && printf '  %s\n' *)
    echo
    cat "${@:2}"
  } >"$prefix/notices/$1.txt"
}

# debian_headers NAME: installs a header-only library from its unpacked Debian package.
debian_headers() {
  cp -r usr/include "$prefix"
  notice "$1" usr/share/doc/*/copyright
}

recipe_zlib() {
  "$CC" $CFLAGS -c ./*.c
  static_library z
  cp zlib.h zconf.h "$prefix/include"
  pkg_config_file zlib z 1.2.13
  notice zlib LICENSE
}

recipe_libpng1_6() {
  with_cmake -DPNG_SHARED=OFF -DPNG_EXECUTABLES=OFF -DPNG_TESTS=OFF
  notice libpng LICENSE
}

recipe_libjpeg_turbo() {
  # Its SIMD code would need an assembler that nothing else here does.
  with_cmake -DENABLE_SHARED=OFF -DWITH_SIMD=OFF -DWITH_TURBOJPEG=OFF -DCMAKE_SYSTEM_PROCESSOR=AMD64
  notice libjpeg-turbo LICENSE.md README.ijg
}

recipe_giflib() {
  "$CC" $CFLAGS -c {dgif_lib,egif_lib,gif_err,gif_hash,gifalloc,openbsd-reallocarray}.c
  static_library gif
  cp gif_lib.h "$prefix/include"
  notice giflib COPYING
}

recipe_libwebp() {
  with_cmake -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP}=OFF \
    -DWEBP_BUILD_{WEBPINFO,LIBWEBPMUX,WEBPMUX,EXTRAS}=OFF -DWEBP_USE_THREAD=OFF
  notice libwebp COPYING PATENTS
}

recipe_kissfft() {
  # Its CMake files install outside the prefix when they build for Windows.
  "$CC" $CFLAGS -c kiss_fft.c
  static_library kissfft-float
  cp kiss_fft.h "$prefix/include"
  pkg_config_file kissfft-float kissfft-float 131.1.0
  notice kissfft COPYING LICENSES/BSD-3-Clause
}

recipe_bzip2() {
  "$CC" $CFLAGS -c {blocksort,bzlib,compress,crctable,decompress,huffman,randtable}.c
  static_library bz2
  cp bzlib.h "$prefix/include"
  notice bzip2 LICENSE
}

recipe_libzip() {
  with_cmake -DENABLE_{LZMA,ZSTD,GNUTLS,MBEDTLS,OPENSSL,COMMONCRYPTO,WINDOWS_CRYPTO}=OFF \
    -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF
  notice libzip LICENSE
}

recipe_libogg() {
  with_cmake -DINSTALL_DOCS=OFF
  notice libogg COPYING
}

recipe_libvorbis() {
  with_cmake
  notice libvorbis COPYING
}

recipe_flac() {
  with_cmake -DBUILD_{CXXLIBS,PROGRAMS,EXAMPLES,DOCS}=OFF -DINSTALL_MANPAGES=OFF \
    -DWITH_STACK_PROTECTOR=OFF -DWITH_FORTIFY_SOURCE=OFF
  notice flac COPYING.Xiph
}

recipe_opus() {
  # With fortification it would need libssp's DLL.
  CPPFLAGS=-D_FORTIFY_SOURCE=0 with_configure --disable-shared --disable-doc \
    --disable-extra-programs --disable-stack-protector
  notice opus COPYING
}

recipe_mpg123() {
  configure --disable-static --with-audio=dummy
  # These variables leave out the players and their libraries.
  make -j "$JOBS" lib_LTLIBRARIES=src/libmpg123/libmpg123.la pkgconfig_DATA=libmpg123.pc \
    install-libLTLIBRARIES install-{,nodist_}includeHEADERS install-pkgconfigDATA
  notice mpg123 COPYING
}

recipe_lame() {
  # The list of exports names a function that this release no longer has.
  sed -i /lame_init_old/d include/libmp3lame.sym
  with_configure --disable-static --disable-frontend --disable-gtktest
  notice lame COPYING
}

recipe_libsndfile() {
  with_cmake -DBUILD_SHARED_LIBS=ON -DBUILD_{PROGRAMS,EXAMPLES}=OFF -DENABLE_CPACK=OFF \
    -DINSTALL_MANPAGES=OFF -DCMAKE_C_FLAGS="$CFLAGS -DFLAC__NO_DLL"
  # It builds without a codec that it cannot find, and would then refuse such music.
  grep -q 'define HAVE_EXTERNAL_XIPH_LIBS 1' out/src/config.h
  grep -q 'define HAVE_MPEG 1' out/src/config.h
  notice libsndfile COPYING
}

recipe_sqlite3() {
  # SQLite's own tools join its sources into one file. They run here, so the native gcc builds them.
  make -f Makefile.linux-gcc TOP=. sqlite3.c
  "$CC" $CFLAGS -DSQLITE_OMIT_LOAD_EXTENSION -c sqlite3.c
  static_library sqlite3
  cp sqlite3.h "$prefix/include"
  notice sqlite LICENSE.md
}

recipe_simdjson() {
  # gcc does not align the stack for AVX on Windows, so only the SSE 4.2 parser is safe there.
  with_cmake -DSIMDJSON_DEVELOPER_MODE=OFF -DSIMDJSON_EXCLUDE_IMPLEMENTATION='haswell;icelake'
  notice simdjson LICENSE
}

recipe_yaml_cpp() {
  with_cmake -DYAML_CPP_BUILD_{TESTS,TOOLS,CONTRIB}=OFF
  notice yaml-cpp LICENSE
}

recipe_fmtlib() {
  with_cmake -DFMT_DOC=OFF -DFMT_TEST=OFF
  notice fmt LICENSE.rst
}

recipe_spdlog() {
  with_cmake -DSPDLOG_FMT_EXTERNAL=ON -DSPDLOG_BUILD_EXAMPLE=OFF
  notice spdlog LICENSE
}

recipe_qr_code_generator() {
  "$CXX" $CXXFLAGS -c cpp/qrcodegen.cpp
  static_library qrcodegencpp
  install -D -m 644 -t "$prefix/include/qrcodegen" cpp/qrcodegen.hpp
  pkg_config_file qrcodegencpp qrcodegencpp 1.8.0
  notice qrcodegen <(sed -n '/^License/,$p' Readme.markdown)
}

recipe_libboost1_81_dev() {
  cp -r usr/include "$prefix"
  # The rest of this file is 2 MB of file names, most of them of libraries that chartd does not use.
  notice boost <(sed -n '/^ Boost Software License - Version/,/^$/p' usr/share/doc/*/copyright)
  # Boost.URL's sources are among its headers.
  "$CXX" $CXXFLAGS -std=c++20 -I usr/include -x c++ -c usr/include/boost/url/src.hpp -o url.o
  static_library boost_url
  install -D -m 644 -t "$prefix/lib/cmake/boost" "$here/boost-config.cmake"
  printf 'set(PACKAGE_VERSION 1.81.0)\nset(PACKAGE_VERSION_COMPATIBLE TRUE)\n' \
    >"$prefix/lib/cmake/boost/boost-config-version.cmake"
}

recipe_libcli11_dev() {
  debian_headers cli11
  cp -r usr/share/cmake "$prefix/share"
}

recipe_libexpected_dev() {
  debian_headers tl-expected
  cp -r usr/share/cmake "$prefix/share"
}

recipe_libutfcpp_dev() {
  debian_headers utfcpp
  # Its CMake files look for the headers a fixed number of folders above themselves.
  install -D -m 644 -t "$prefix/lib/cmake/utf8cpp/cmake" usr/lib/*/cmake/utf8cpp/*
}

recipe_nlohmann_json3_dev() {
  debian_headers nlohmann-json
  cp -r usr/share/cmake "$prefix/share"
}

# The last two are only in the tests, so they have no notice in the zip.
recipe_googletest() { CXXFLAGS='' with_cmake; }

recipe_rapidcheck() { CXXFLAGS='' with_cmake; }
