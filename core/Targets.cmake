# What every target of the project shares.

function(tileweld_compile_options target)
    if(MSVC)
        # 5030 is about [[gnu::...]] hints, which it ignores.
        target_compile_options(${target} PRIVATE /utf-8 /permissive- /bigobj /fp:precise /wd5030)
        target_compile_definitions(${target} PRIVATE NOMINMAX _CRT_SECURE_NO_WARNINGS)
    endif()
    if(MSVC OR NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        return()
    endif()
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
        -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers)
    # Fused multiply-add would round placed vertices differently from one processor to the next.
    target_compile_options(${target} PRIVATE -ffp-contract=off)
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    endif()
    if(TILEWELD_WARNINGS_AS_ERRORS)
        # What a newer Qt or standard library deprecates should not stop a user's build.
        target_compile_options(${target} PRIVATE -Werror -Wno-error=deprecated-declarations)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # GCC's optimiser raises these inside its own std::string, std::vector, std::variant and std::initializer_list.
        target_compile_options(${target} PRIVATE
            -Wno-restrict -Wno-stringop-overflow -Wno-maybe-uninitialized -Wno-array-bounds -Wno-dangling-pointer)
        # From version 13 on, it takes a returned reference for one to any temporary argument.
        target_compile_options(${target} PRIVATE -Wno-dangling-reference)
    endif()
    if(TILEWELD_SANITIZE)
        target_compile_options(${target} PRIVATE
            -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
        target_link_options(${target} PUBLIC -fsanitize=address,undefined)
    endif()
endfunction()

# For targets that gain nothing from the build type's optimisation, and compile much sooner without it.
function(tileweld_optimize_less target flag)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE ${flag})
    endif()
endfunction()

# Finds a library that has no CMake package on some systems, as the target `TileweldFound::name`.
function(tileweld_find_library name)
    cmake_parse_arguments(PARSE_ARGV 1 library "" "HEADER" "NAMES")
    string(TOUPPER TILEWELD_${name} prefix)
    find_path(${prefix}_INCLUDE_DIR ${library_HEADER} REQUIRED)
    find_library(${prefix}_LIBRARY NAMES ${library_NAMES} REQUIRED)
    mark_as_advanced(${prefix}_INCLUDE_DIR ${prefix}_LIBRARY)
    add_library(TileweldFound::${name} UNKNOWN IMPORTED)
    set_target_properties(TileweldFound::${name} PROPERTIES
        IMPORTED_LOCATION ${${prefix}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${${prefix}_INCLUDE_DIR})
endfunction()

# The same for a library that is only headers. Its package would name the system's whole include folder, which a
# cross-compiler must not see; this takes any folder, as TILEWELD_NAME_INCLUDE_DIR.
function(tileweld_find_headers name header)
    string(TOUPPER TILEWELD_${name}_INCLUDE_DIR folder)
    find_path(${folder} ${header} ${ARGN} REQUIRED)
    mark_as_advanced(${folder})
    add_library(TileweldFound::${name} INTERFACE IMPORTED GLOBAL)
    set_target_properties(TileweldFound::${name} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES ${${folder}})
endfunction()

# A static library of all the sources under `folder`, whose includes are spelled from `includeRoot`.
function(tileweld_library target folder includeRoot)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${target} STATIC ${sources})
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
    target_include_directories(${target} PUBLIC ${includeRoot})
    tileweld_compile_options(${target})
endfunction()

# A unity build already parses the big headers once per batch.
function(tileweld_precompile target)
    if(NOT CMAKE_UNITY_BUILD)
        target_precompile_headers(${target} PRIVATE ${ARGN})
    endif()
endfunction()
