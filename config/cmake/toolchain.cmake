if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

  find_program(CHARTD_CCACHE ccache)
  if(CHARTD_CCACHE)
    # With a base folder, checkouts in different places share their cache entries.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
        ${CHARTD_CCACHE})
  endif()
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

# Fused multiply-add would let two devices round one position to different logic steps.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off)
if(CHARTD_WERROR)
  add_compile_options(-Werror)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # g++ 12 raises these inside std::string, std::optional and Asio on correct code.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized -Wno-tsan)
endif()
if(WIN32)
  # Windows 10, and <windows.h> without the macros min, max and ERROR.
  add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOMINMAX NOGDI)
  # A file that includes Beast has more sections than a plain object file can hold.
  add_compile_options(-Wa,-mbig-obj)
  # Otherwise mingw's g++ counts on the registers that its own copy of an inline function spares,
  # though the linker may take another file's copy, which does not spare them.
  add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-ipa-ra>)
  # The compiler's runtime goes into each program. Each thread gets a stack as large as on Linux.
  add_link_options(-static -Wl,--stack,8388608)
endif()
if(CHARTD_SANITIZE)
  add_compile_options(-fsanitize=${CHARTD_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=${CHARTD_SANITIZE})
endif()

# Sets `out` to every C++ source under the given folders of the current directory. This is the one
# place that chooses between the posix/ and the windows/ folders.
function(chartd_sources out)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ${patterns})
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "(^|/)posix/")
  else()
    list(FILTER sources EXCLUDE REGEX "(^|/)windows/")
  endif()
  list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

# Compiles each of a target's folders as one file. Most of a file's cost, to the compiler and to
# clang-tidy, is in library headers, so this makes both several times faster. In return, a name in
# an unnamed namespace must be unique in its folder.
function(chartd_merge_folders target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source NORMALIZE OUTPUT_VARIABLE path)
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(REGEX MATCH "^(tests/common/|common/derive/|[a-z_]+/)([a-z_]+/)?" folder ${path})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${CHARTD_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()
