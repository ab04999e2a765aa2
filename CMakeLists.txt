cmake_minimum_required(VERSION 3.25)
project(chartd VERSION 1.0.0 LANGUAGES C CXX
        DESCRIPTION "Validates, serves and synchronises Phigros fan charts")

option(CHARTD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(CHARTD_UNITY "Compile each folder as one file" ON)
option(CHARTD_WERROR "Treat compiler warnings as errors" OFF)
option(CHARTD_FUZZ "Build the libFuzzer targets; needs Clang" OFF)
set(CHARTD_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)

include(cmake/web.cmake)

add_subdirectory(common)
add_subdirectory(server)
add_subdirectory(client)

if(CHARTD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
