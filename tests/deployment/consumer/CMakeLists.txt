# A separate project that uses chartd's libraries: installed, or from -DCHARTD_SOURCE=FOLDER.
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

if(CHARTD_SOURCE)
  include(FetchContent)
  FetchContent_Declare(chartd SOURCE_DIR ${CHARTD_SOURCE})
  FetchContent_MakeAvailable(chartd)
else()
  find_package(chartd 1.0 REQUIRED)
endif()

add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE chartd::client)
