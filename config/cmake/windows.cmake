# What only the Windows build has: the programs' resources, and the zip.

set(windows_folder ${PROJECT_SOURCE_DIR}/config/windows)
set(manifest ${windows_folder}/program.manifest)
set(icon ${PROJECT_BINARY_DIR}/chartd.ico)
set(icon_source ${PROJECT_SOURCE_DIR}/client/web/src/styles/icon.svg)
enable_language(RC)

add_custom_command(OUTPUT ${icon} COMMAND ${windows_folder}/make-icon ${icon_source} ${icon}
                   DEPENDS ${icon_source} ${windows_folder}/make-icon)
add_custom_target(chartd_icon DEPENDS ${icon})

# Gives a program its icon, version and manifest.
function(chartd_add_resources program)
  set(resources ${PROJECT_BINARY_DIR}/${program}.rc)
  configure_file(${windows_folder}/program.rc.in ${resources} @ONLY)
  set_source_files_properties(${resources} TARGET_DIRECTORY ${program}
                              PROPERTIES OBJECT_DEPENDS "${icon};${manifest}")
  target_sources(${program} PRIVATE ${resources})
  add_dependencies(${program} chartd_icon)
endfunction()

chartd_add_resources(chartd)
chartd_add_resources(chartctl)

add_custom_target(windows_zip
  COMMAND ${windows_folder}/make-zip ${PROJECT_BINARY_DIR}/bin ${CHARTD_WINDOWS_PREFIX} ${app_dir}
          ${PROJECT_SOURCE_DIR}/build/chartd-${PROJECT_VERSION}-windows-x64.zip
  DEPENDS chartd chartctl VERBATIM)
