# The npm package, in `package` of the build folder, and the demo's page beside it.
set(package ${PROJECT_BINARY_DIR}/package)
set(header ${PROJECT_SOURCE_DIR}/core/include/tileweld/tileweld.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} text)
string(REGEX MATCHALL " tw(World)?_[A-Za-z]+\\(" functions "${text}")
list(TRANSFORM functions REPLACE " (.*)\\(" "_\\1")
list(REMOVE_ITEM functions _tw_LoadWorld) # There is no disk.
list(JOIN functions "," functions)

file(CONFIGURE OUTPUT nothing.cpp CONTENT "")
add_executable(tileweld-wasm ${CMAKE_CURRENT_BINARY_DIR}/nothing.cpp)
set_target_properties(tileweld-wasm PROPERTIES OUTPUT_NAME core RUNTIME_OUTPUT_DIRECTORY ${package})
target_link_libraries(tileweld-wasm PRIVATE tileweld_core)
target_link_options(tileweld-wasm PRIVATE --no-entry -sEXPORT_ES6 -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sEXPORTED_FUNCTIONS=${functions},_malloc,_free
    -sEXPORTED_RUNTIME_METHODS=HEAPU8)

configure_file(package.json.in ${package}/package.json @ONLY)
configure_file(${PROJECT_SOURCE_DIR}/resources/NOTICES.md ${package}/NOTICES.md COPYONLY)
configure_file(${PROJECT_SOURCE_DIR}/resources/manual/web.md ${package}/README.md COPYONLY)
configure_file(core.d.ts ${package}/core.d.ts COPYONLY)
find_program(TILEWELD_TSC tsc REQUIRED)
add_custom_target(tileweld-typescript ALL
    COMMAND ${TILEWELD_TSC} --project ${CMAKE_CURRENT_SOURCE_DIR} --outDir ${package} VERBATIM)
