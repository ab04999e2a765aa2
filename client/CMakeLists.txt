chartd_sources(sources lib)
add_library(chartd_client STATIC ${sources})
add_library(chartd::client ALIAS chartd_client)
set_target_properties(chartd_client PROPERTIES EXPORT_NAME client)
chartd_merge_folders(chartd_client)
target_link_libraries(chartd_client PUBLIC chartd_common PRIVATE Boost::headers Threads::Threads)

if(NOT CHARTD_PROGRAMS)
  return()
endif()

chartd_sources(sources cli)
add_executable(chartctl ${sources})
chartd_merge_folders(chartctl)
target_link_libraries(chartctl PRIVATE chartd_client CLI11::CLI11)

add_executable(follow_room examples/follow_room.cpp)
target_link_libraries(follow_room PRIVATE chartd_client)
