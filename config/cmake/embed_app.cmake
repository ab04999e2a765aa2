# Run with -P. Writes the files under APP_DIR to OUTPUT, as the definition of app_files().
cmake_minimum_required(VERSION 3.25)

file(GLOB_RECURSE paths RELATIVE ${APP_DIR} ${APP_DIR}/*)
if(NOT "index.html" IN_LIST paths)
  message(FATAL_ERROR "${APP_DIR} holds no built web app")
endif()

set(entries "")
foreach(path IN LISTS paths)
  file(SIZE ${APP_DIR}/${path} size)
  file(READ ${APP_DIR}/${path} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "      {\"${path}\", {\"${bytes}\", ${size}}},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"server/api/app_files.hpp\"

std::span<const chartd::server::AppFile> chartd::server::app_files() {
  static constexpr AppFile kFiles[]{
${entries}  };
  return kFiles;
}
")
