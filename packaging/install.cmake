# `cmake --install`, for builds made with the root CMakeLists.txt.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/mote)
install(TARGETS ${mote_libraries} EXPORT mote INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/mote TYPE INCLUDE)
install(EXPORT mote NAMESPACE mote:: FILE mote-targets.cmake DESTINATION ${package})

file(CONFIGURE OUTPUT mote-config.cmake @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
foreach(dependency @mote_dependencies@)
  find_dependency(${dependency})
endforeach()
include("${CMAKE_CURRENT_LIST_DIR}/mote-targets.cmake")
]])
write_basic_package_version_file(mote-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/mote-config.cmake ${PROJECT_BINARY_DIR}/mote-config-version.cmake
        DESTINATION ${package})

if(MOTE_BUILD_COMMAND)
  set_target_properties(mote_command PROPERTIES INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}")
  install(TARGETS mote_command)
  install(DIRECTORY assets/ DESTINATION share/mote)
endif()

# The manual page is made by running the command.
if(MOTE_BUILD_COMMAND AND UNIX AND NOT CMAKE_CROSSCOMPILING)
  find_package(Python3 REQUIRED)
  add_custom_command(TARGET mote_command POST_BUILD VERBATIM
    COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/tools/manual.py $<TARGET_FILE:mote_command> mote.1)
  install(FILES ${PROJECT_BINARY_DIR}/mote.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
