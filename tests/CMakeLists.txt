find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

if(CHARTD_FUZZ)
  add_subdirectory(fuzz)
endif()

chartd_sources(sources support)
add_library(chartd_test_support STATIC ${sources})
target_link_libraries(chartd_test_support
  PUBLIC chartd_common GTest::gmock rapidcheck PkgConfig::libzip ZLIB::ZLIB)
target_compile_definitions(chartd_test_support
  PRIVATE CHARTD_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CHARTD_BINARY_DIR="${PROJECT_BINARY_DIR}")
chartd_merge_folders(chartd_test_support)
target_compile_options(chartd_test_support PRIVATE -O0)

# One test program for a folder, linked to the given libraries.
# Test code is not optimised: that halves its build time, and the work is in the libraries.
function(chartd_test_program folder)
  chartd_sources(sources ${folder})
  add_executable(${folder}_tests ${sources})
  chartd_merge_folders(${folder}_tests)
  target_compile_options(${folder}_tests PRIVATE -O0)
  target_link_libraries(${folder}_tests PRIVATE chartd_test_support GTest::gmock_main ${ARGN})
endfunction()

# The Windows build has only these tests of its own. tests/wine/run runs them, and runs the
# end-to-end tests of the Linux build against the Windows programs.
if(WIN32)
  foreach(folder common windows)
    chartd_test_program(${folder})
    chartd_add_resources(${folder}_tests)
  endforeach()
  return()
endif()

# A test program whose tests CTest runs, labelled with the folder's name.
function(chartd_test_folder folder)
  chartd_test_program(${folder} ${ARGN})
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       NO_PRETTY_VALUES PROPERTIES LABELS ${folder})
endfunction()

chartd_sources(sources harness)
add_library(chartd_test_harness STATIC ${sources})
target_link_libraries(chartd_test_harness PUBLIC chartd_test_support chartd_client)
target_compile_options(chartd_test_harness PRIVATE -O0)
add_dependencies(chartd_test_harness chartd chartctl)
chartd_merge_folders(chartd_test_harness)

chartd_test_folder(common)
chartd_test_folder(server chartd_server CLI11::CLI11)
chartd_test_folder(client chartd_test_harness)
chartd_test_folder(end_to_end chartd_test_harness chartd_server yaml-cpp)
add_dependencies(end_to_end_tests follow_room)
chartd_test_program(wine chartd_test_harness)

add_executable(validator_bench EXCLUDE_FROM_ALL
               bench/posix/validator_bench.cpp bench/validator_inputs.cpp)
target_link_libraries(validator_bench PRIVATE chartd_test_support)
add_dependencies(validator_bench chartctl)

if(NOT CHARTD_APP_DIR)
  add_subdirectory(browser)
endif()

add_executable(clock_bench EXCLUDE_FROM_ALL bench/clock_bench.cpp)
target_link_libraries(clock_bench PRIVATE chartd_test_support)
chartd_sources(sources bench/server)
add_executable(server_bench EXCLUDE_FROM_ALL ${sources})
target_link_libraries(server_bench PRIVATE chartd_test_harness)
target_compile_options(server_bench PRIVATE -O0)
chartd_merge_folders(server_bench)
add_custom_target(benchmarks DEPENDS clock_bench server_bench validator_bench)

if(NOT CHARTD_SANITIZE)
  foreach(check installed replicas)
    add_test(NAME deployment.${check} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/deployment/${check})
    set_tests_properties(deployment.${check} PROPERTIES
      LABELS deployment SKIP_RETURN_CODE 77 ENVIRONMENT CHARTD_BIN=${PROJECT_BINARY_DIR}/bin)
  endforeach()
endif()
