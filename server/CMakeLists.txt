chartd_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(chartd_server STATIC ${sources})
chartd_merge_folders(chartd_server)
target_link_libraries(chartd_server
  PUBLIC chartd_common Boost::headers Threads::Threads
  PRIVATE chartd_app CLI11::CLI11 spdlog::spdlog SQLite::SQLite3 PkgConfig::qrcodegen)
if(WIN32)
  target_link_libraries(chartd_server PRIVATE ole32 uuid)
else()
  target_link_libraries(chartd_server PRIVATE PkgConfig::avahi PkgConfig::systemd)
endif()

file(READ api/openapi.yaml openapi)
file(CONFIGURE OUTPUT generated/openapi.yaml.inc CONTENT [[R"yaml(@openapi@)yaml"]] @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS api/openapi.yaml)
target_include_directories(chartd_server PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

add_executable(chartd app/main.cpp)
target_link_libraries(chartd PRIVATE chartd_server)
