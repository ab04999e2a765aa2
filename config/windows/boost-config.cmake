# Stands in for Boost's own CMake files, which describe its Linux build.
cmake_path(SET boost_prefix NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../..)
add_library(Boost::headers INTERFACE IMPORTED)
target_include_directories(Boost::headers INTERFACE ${boost_prefix}include)
add_library(Boost::url INTERFACE IMPORTED)
target_link_libraries(Boost::url INTERFACE Boost::headers ${boost_prefix}lib/libboost_url.a)
