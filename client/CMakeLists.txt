chartd_sources(sources lib)
add_library(chartd_client STATIC ${sources})
target_link_libraries(chartd_client PUBLIC chartd_common PRIVATE Boost::headers Threads::Threads)

chartd_sources(sources cli)
add_executable(chartctl ${sources})
target_link_libraries(chartctl PRIVATE chartd_client CLI11::CLI11)

add_executable(follow_room examples/follow_room.cpp)
target_link_libraries(follow_room PRIVATE chartd_client)
