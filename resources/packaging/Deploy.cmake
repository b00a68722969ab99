# Installs the programs with the libraries that they need: as a folder on Windows, and as a bundle on macOS.
if(Qt6_VERSION VERSION_LESS 6.5 OR CMAKE_CROSSCOMPILING)
    message(STATUS "The install will lack its libraries: deploying them needs Qt 6.5 and a native build")
    install(TARGETS tileweld tileweld-cli BUNDLE DESTINATION .)
    return()
endif()

if(APPLE)
    set(programs tileweld.app/Contents/MacOS)
    set(editor tileweld.app)
    install(TARGETS tileweld tileweld-cli BUNDLE DESTINATION . RUNTIME DESTINATION ${programs})
else()
    set(programs ${CMAKE_INSTALL_BINDIR})
    set(editor ${programs}/$<TARGET_FILE_NAME:tileweld>)
    # Unlike macdeployqt, windeployqt copies only Qt's own libraries.
    list(TRANSFORM CMAKE_PREFIX_PATH APPEND /bin OUTPUT_VARIABLE libraryFolders)
    cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH compilerFolder)
    install(TARGETS tileweld tileweld-cli RUNTIME_DEPENDENCIES
        PRE_EXCLUDE_REGEXES "^(api|ext)-ms-" "[Qq]t6"
        POST_EXCLUDE_REGEXES "[Ss]ystem32"
        DIRECTORIES ${libraryFolders} ${compilerFolder})
endif()

qt_generate_deploy_script(TARGET tileweld OUTPUT_SCRIPT deployScript CONTENT "
qt_deploy_runtime_dependencies(EXECUTABLE \"${editor}\"
    ADDITIONAL_EXECUTABLES \"${programs}/$<TARGET_FILE_NAME:tileweld-cli>\" GENERATE_QT_CONF NO_TRANSLATIONS)")
install(SCRIPT ${deployScript})
