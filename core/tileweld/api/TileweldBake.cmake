# tileweld_bake(NAME [PROJECT path] [OUTPUTS file...] [ALLOW folder...])
#
# Adds a target NAME that runs `tileweld-cli bake` in every build, so that it finds new levels too. A bake leaves
# an unchanged export untouched. OUTPUTS are the exports that other targets compile or depend on.
function(tileweld_bake name)
    cmake_parse_arguments(PARSE_ARGV 1 bake "" "PROJECT" "OUTPUTS;ALLOW")
    if(bake_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "tileweld_bake does not know: ${bake_UNPARSED_ARGUMENTS}")
    endif()
    if(TARGET tileweld-cli)
        set(TILEWELD_CLI tileweld-cli)
    else()
        find_program(TILEWELD_CLI tileweld-cli REQUIRED
            HINTS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../bin ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../../bin)
    endif()
    get_filename_component(project "${bake_PROJECT}" ABSOLUTE)
    list(TRANSFORM bake_ALLOW PREPEND --allow=)
    set(outputs)
    foreach(output IN LISTS bake_OUTPUTS)
        get_filename_component(output "${output}" ABSOLUTE)
        list(APPEND outputs "${output}")
    endforeach()
    add_custom_target(${name} ALL COMMAND ${TILEWELD_CLI} bake "${project}" ${bake_ALLOW}
        BYPRODUCTS ${outputs} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM)
endfunction()
