# Run by CPack. dpkg-shlibdeps cannot see Qt's plugins, and releases differ in which package holds them.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
    return()
endif()

set(owners)
foreach(plugin platforms/libqxcb platforms/libqoffscreen iconengines/libqsvgicon
        imageformats/libqsvg imageformats/libqjpeg imageformats/libqgif)
    execute_process(COMMAND dpkg-query --search ${CPACK_TILEWELD_QT_PLUGINS}/${plugin}.so
        OUTPUT_VARIABLE answer COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "^[^:]+" owner "${answer}")
    list(APPEND owners ${owner})
endforeach()
list(REMOVE_DUPLICATES owners)
# The programs link this one, so it is found anyway, and with a version.
list(FILTER owners EXCLUDE REGEX "^libqt6gui")
list(JOIN owners ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
