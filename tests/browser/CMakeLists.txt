# The web app's tests, under the label `web`: Vitest's, and Playwright's with a test for each file.

add_executable(scene_probe scene_probe.cpp)
target_link_libraries(scene_probe PRIVATE chartd_common)

function(chartd_web_test name)
  add_test(NAME web.${name} COMMAND ${CHARTD_NPM} run --silent ${ARGN}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/client/web)
  # WebGL in software takes every core that it can get.
  set_tests_properties(web.${name} PROPERTIES
    LABELS web RUN_SERIAL TRUE TIMEOUT 600 ENVIRONMENT CHARTD_BUILD_DIR=${PROJECT_BINARY_DIR})
endfunction()

chartd_web_test(unit test)
file(GLOB specs CONFIGURE_DEPENDS *.spec.ts)
foreach(spec IN LISTS specs)
  cmake_path(GET spec STEM name)
  chartd_web_test(${name} test:browser -- /${name}.spec.ts)
endforeach()
set_tests_properties(web.corpus PROPERTIES SKIP_REGULAR_EXPRESSION "[0-9]+ skipped")
