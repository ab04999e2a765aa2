chartd_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(chartd_server STATIC ${sources})
target_link_libraries(chartd_server
  PUBLIC chartd_common Boost::headers Threads::Threads
  PRIVATE CLI11::CLI11 OpenSSL::Crypto spdlog::spdlog SQLite::SQLite3
          PkgConfig::avahi PkgConfig::qrcodegen PkgConfig::systemd)

add_executable(chartd main.cpp)
target_link_libraries(chartd PRIVATE chartd_server)
