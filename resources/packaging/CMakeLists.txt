# What `cmake --install` and `cpack` deliver. core/api installs the library.
include(GNUInstallDirs)
set(resources ${PROJECT_SOURCE_DIR}/resources)
set(data ${CMAKE_INSTALL_DATADIR})
set(docs ${CMAKE_INSTALL_DATAROOTDIR}/doc/tileweld)

install(FILES ${resources}/NOTICES.md DESTINATION ${docs})
install(DIRECTORY ${resources}/licences ${resources}/manual DESTINATION ${docs})
# The manual's contents are the README's last section.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md)
file(READ ${PROJECT_SOURCE_DIR}/README.md readme)
string(REGEX REPLACE "^.*\n## Manual\n" "# The Tileweld manual\n" contents "${readme}")
string(REPLACE "(resources/manual/" "(" contents "${contents}")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/README.md "${contents}")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/README.md DESTINATION ${docs}/manual)
if(NOT TILEWELD_BUILD_EDITOR)
    return()
endif()

# These are for the command. The editor has its samples, icons and manual inside it.
install(DIRECTORY ${resources}/samples DESTINATION ${data}/tileweld)
find_package(Qt6 6.2 REQUIRED COMPONENTS Core)
if(WIN32 OR APPLE)
    include(Deploy.cmake)
    return()
endif()

install(TARGETS tileweld tileweld-cli)
configure_file(tileweld.1.in tileweld.1 @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tileweld.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
if(TARGET tileweld-cli-docs)
    get_target_property(cliDocs tileweld-cli-docs BINARY_DIR)
    install(FILES ${cliDocs}/tileweld-cli.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${cliDocs}/tileweld-cli.bash DESTINATION ${data}/bash-completion/completions RENAME tileweld-cli)
    install(FILES ${cliDocs}/_tileweld-cli DESTINATION ${data}/zsh/site-functions)
    install(FILES ${cliDocs}/tileweld-cli.fish DESTINATION ${data}/fish/vendor_completions.d)
endif()
install(FILES tileweld.desktop DESTINATION ${data}/applications)
install(FILES tileweld.xml DESTINATION ${data}/mime/packages)
install(FILES ${resources}/icons/tileweld.svg DESTINATION ${data}/icons/hicolor/scalable/apps)

cmake_path(APPEND QT6_INSTALL_PREFIX ${QT6_INSTALL_PLUGINS} OUTPUT_VARIABLE CPACK_TILEWELD_QT_PLUGINS)

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "/build(-[^/]*)?/" "/node_modules/")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_NAME tileweld)
set(CPACK_PACKAGE_CONTACT "The Tileweld project" CACHE STRING "The package's maintainer, as: Name <address>")
set(CPACK_PACKAGE_DESCRIPTION
"Tileweld opens Tiled and LDtk maps, and shows the collision that a game
will get while you paint. It exports to Box2D, Godot, Phaser, Unity and
other engines.

This package has the editor, the command tileweld-cli, and the library
for games with its header.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# The first reads tilesets in WebP, TGA and TIFF.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-image-formats-plugins, hicolor-icon-theme, shared-mime-info")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS qt6-wayland)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/DebianLayout.cmake)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/DebianPlugins.cmake)
include(CPack)
