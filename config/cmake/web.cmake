# Builds client/web, and gives it to the server as the library chartd_app.

set(CHARTD_APP_DIR "" CACHE PATH
    "A web app that is built already, such as build/app. With it, npm is not needed.")

set(web_source ${PROJECT_SOURCE_DIR}/client/web)
set(app_dir ${CHARTD_APP_DIR})

if(NOT CHARTD_APP_DIR)
  find_program(CHARTD_NPM npm REQUIRED)
  set(app_dir ${PROJECT_BINARY_DIR}/app)
  set(installed ${web_source}/node_modules/.package-lock.json)
  add_custom_command(
    OUTPUT ${installed}
    COMMAND ${CHARTD_NPM} ci --ignore-scripts --no-audit --no-fund --include=dev
    COMMAND ${CMAKE_COMMAND} -E touch ${installed}
    DEPENDS ${web_source}/package-lock.json
    WORKING_DIRECTORY ${web_source}
    COMMENT "Installing the web app's packages")

  file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS ${web_source}/src/*)
  add_custom_command(
    OUTPUT ${app_dir}/index.html
    COMMAND ${CHARTD_NPM} run --silent build -- --logLevel warn --outDir ${app_dir}
    DEPENDS ${installed} ${web_sources} ${web_source}/index.html ${web_source}/vite.config.ts
            ${web_source}/licences.ts ${web_source}/preload_app.ts
    WORKING_DIRECTORY ${web_source}
    COMMENT "Building the web app")
endif()

set(embedded ${PROJECT_BINARY_DIR}/app_files.cpp)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DAPP_DIR=${app_dir} -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_LIST_DIR}/embed_app.cmake
  DEPENDS ${app_dir}/index.html ${CMAKE_CURRENT_LIST_DIR}/embed_app.cmake
  COMMENT "Embedding the web app")
add_library(chartd_app STATIC ${embedded})
target_include_directories(chartd_app PRIVATE ${PROJECT_SOURCE_DIR})
