# Run by CPack on the installed files, for what Debian wants done differently from /usr/local.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
    return()
endif()

set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
file(GLOB pages ${share}/man/man1/*.1)
execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)
if(EXISTS ${share}/zsh/site-functions)
    file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
endif()
file(READ ${share}/doc/tileweld/NOTICES.md notices)
file(CONFIGURE OUTPUT ${share}/doc/tileweld/copyright @ONLY CONTENT
    "@notices@\nOn Debian, the text of the LGPL is also in /usr/share/common-licenses/LGPL-3.\n")
