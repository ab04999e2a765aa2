cmake_minimum_required(VERSION 3.25)
project(chartd VERSION 1.0.0 LANGUAGES C CXX
        DESCRIPTION "Validates, serves and synchronises Phigros fan charts")

option(CHARTD_PROGRAMS "Build chartd and chartctl, and not only the libraries" ${PROJECT_IS_TOP_LEVEL})
option(CHARTD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(CHARTD_UNITY "Compile each folder as one file" ON)
option(CHARTD_WERROR "Treat compiler warnings as errors" OFF)
option(CHARTD_FUZZ "Build the libFuzzer targets; needs Clang" OFF)
set(CHARTD_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(config/cmake/toolchain.cmake)
include(config/cmake/library_dependencies.cmake)
add_subdirectory(common)

if(NOT CHARTD_PROGRAMS)
  add_subdirectory(client)
  return()
endif()

include(config/cmake/program_dependencies.cmake)
include(config/cmake/web.cmake)
add_subdirectory(server)
add_subdirectory(client)
if(WIN32)
  include(config/cmake/windows.cmake)
elseif(NOT CHARTD_SANITIZE)
  include(config/cmake/install.cmake)
endif()

if(CHARTD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
