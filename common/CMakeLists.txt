chartd_sources(sources .)
add_library(chartd_common STATIC ${sources})
add_library(chartd::common ALIAS chartd_common)
set_target_properties(chartd_common PROPERTIES EXPORT_NAME common)
chartd_merge_folders(chartd_common)
target_include_directories(chartd_common PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(chartd_common PUBLIC cxx_std_20)
target_compile_definitions(chartd_common PUBLIC CHARTD_VERSION="${PROJECT_VERSION}")
target_link_libraries(chartd_common
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json tl::expected
  PRIVATE Boost::url Threads::Threads simdjson::simdjson yaml-cpp GIF::GIF
          PkgConfig::kissfft PkgConfig::libjpeg PkgConfig::libmpg123 PkgConfig::libwebp PkgConfig::ogg
          PkgConfig::libpng PkgConfig::libzip PkgConfig::sndfile ZLIB::ZLIB)
if(WIN32)
  target_link_libraries(chartd_common PRIVATE advapi32 bcrypt iphlpapi mswsock shell32 winmm ws2_32)
else()
  target_link_libraries(chartd_common PRIVATE OpenSSL::Crypto)
endif()
