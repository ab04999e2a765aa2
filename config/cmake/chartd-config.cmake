# Gives chartd::common and chartd::client. They are static, so their own libraries must be there too.
include(${CMAKE_CURRENT_LIST_DIR}/library_dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/chartd-targets.cmake)
