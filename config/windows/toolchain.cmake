# Cross-compiles for 64-bit Windows, against the libraries that build-libraries leaves in the cache.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
# The -posix compilers are the ones that have std::thread.
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

if("$ENV{XDG_CACHE_HOME}" STREQUAL "")
  set(CHARTD_WINDOWS_PREFIX $ENV{HOME}/.cache/chartd/windows)
else()
  set(CHARTD_WINDOWS_PREFIX $ENV{XDG_CACHE_HOME}/chartd/windows)
endif()

# No header or library of the Linux system may be found.
set(CMAKE_FIND_ROOT_PATH ${CHARTD_WINDOWS_PREFIX})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${CHARTD_WINDOWS_PREFIX}/lib/pkgconfig)
set(ENV{PKG_CONFIG_PATH} "")
