include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The public interface of the libraries. Each is promised for the whole major version, so
# tests/deployment/installed fails if this list changes, or if one of these includes another header.
set(public_headers
  client/lib/client.hpp client/lib/endpoint.hpp client/lib/room_session.hpp
  common/chart/chart.hpp common/chart/curve.hpp common/chart/easing.hpp common/chart/tempo_map.hpp
  common/floor/floor_table.hpp common/floor/line_floor.hpp common/floor/piecewise_cubic.hpp
  common/floor/speed_model.hpp common/floor/speed_ramp.hpp
  common/protocol/api_error.hpp common/protocol/messages.hpp
  common/time/clock_estimator.hpp common/time/fixed_step_loop.hpp common/time/game_clock.hpp
  common/time/instants.hpp common/time/synced_clock.hpp common/time/time_service.hpp
  common/time/timeline.hpp)
foreach(header ${public_headers})
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${header} DESTINATION include/chartd/${folder} COMPONENT dev)
endforeach()

install(TARGETS chartd_common chartd_client EXPORT chartd-targets
        ARCHIVE DESTINATION lib COMPONENT dev INCLUDES DESTINATION include/chartd)
install(EXPORT chartd-targets NAMESPACE chartd:: DESTINATION lib/cmake/chartd COMPONENT dev)
write_basic_package_version_file(chartd-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/chartd-config.cmake
              ${CMAKE_CURRENT_LIST_DIR}/library_dependencies.cmake
              ${PROJECT_BINARY_DIR}/chartd-config-version.cmake
        DESTINATION lib/cmake/chartd COMPONENT dev)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
install(TARGETS chartd chartctl)
install(FILES systemd/chartd.service systemd/chartd.socket DESTINATION lib/systemd/system)
install(FILES systemd/chartd.sysusers DESTINATION lib/sysusers.d RENAME chartd.conf)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md README.zh.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION share/doc/libchartd-dev COMPONENT dev)
# Settings that the owner has edited are never replaced, and a prefix of /usr keeps them in /etc.
install(CODE "
  set(folder \"\${CMAKE_INSTALL_PREFIX}/etc/chartd\")
  string(REGEX REPLACE \"^/usr/etc\" /etc folder \"\${folder}\")
  if(NOT EXISTS \"\$ENV{DESTDIR}\${folder}/chartd.json\")
    file(INSTALL \"${PROJECT_SOURCE_DIR}/config/chartd.json\" DESTINATION \"\${folder}\")
  endif()")

# Each program writes its own manual page and completions.
foreach(program chartd chartctl)
  set(kinds man bash zsh fish)
  set(places man/man1/${program}.1 bash-completion/completions/${program}
             zsh/vendor-completions/_${program} fish/vendor_completions.d/${program}.fish)
  foreach(kind place IN ZIP_LISTS kinds places)
    cmake_path(GET place PARENT_PATH folder)
    set(file ${PROJECT_BINARY_DIR}/share/${place})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/${folder})
    add_custom_command(OUTPUT ${file} COMMAND ${program} --generate ${kind} > ${file}
                       DEPENDS ${program})
    install(FILES ${file} DESTINATION share/${folder})
    list(APPEND manuals ${file})
  endforeach()
endforeach()
add_custom_target(installable ALL DEPENDS ${manuals} chartd chartctl)

set(CPACK_PACKAGE_CONTACT "The chartd authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME chartd)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SUGGESTS avahi-daemon)
file(GLOB CPACK_DEBIAN_PROGRAMS_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/config/debian/*)
set(CPACK_DEBIAN_DEV_PACKAGE_NAME libchartd-dev)
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
string(JOIN ", " CPACK_DEBIAN_DEV_PACKAGE_DEPENDS
  libboost-url${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR}-dev
  libexpected-dev libfmt-dev libgif-dev libjpeg-dev libkissfft-dev libmpg123-dev libogg-dev
  libpng-dev libsimdjson-dev libsndfile1-dev libwebp-dev
  libssl-dev libutfcpp-dev libyaml-cpp-dev libzip-dev nlohmann-json3-dev pkg-config zlib1g-dev)
include(CPack)
