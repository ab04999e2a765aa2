# Built by the `fuzz` preset, for ./run fuzz.
add_library(chartd_fuzz_support STATIC exercise_chart.cpp)
target_link_libraries(chartd_fuzz_support PUBLIC chartd_common)

add_custom_target(fuzzers)
foreach(reader rpe pec official info media multipart)
  add_executable(${reader}_fuzzer ${reader}_fuzzer.cpp)
  target_link_libraries(${reader}_fuzzer PRIVATE chartd_fuzz_support)
  target_link_options(${reader}_fuzzer PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${reader}_fuzzer)
endforeach()
# Only these files of the server, which is slow to build.
target_sources(multipart_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/server/http/multipart.cpp
                                        ${PROJECT_SOURCE_DIR}/server/http/header_text.cpp)
