# What every target of the project shares.

function(tileweld_compile_options target)
    # Fused multiply-add would round placed vertices differently from one processor to the next.
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
        -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers
        -ffp-contract=off -fno-semantic-interposition)
    if(TILEWELD_WARNINGS_AS_ERRORS)
        # What a newer Qt or standard library deprecates should not stop a user's build.
        target_compile_options(${target} PRIVATE -Werror -Wno-error=deprecated-declarations)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # GCC's optimiser raises these inside its own std::string, std::vector and std::variant.
        target_compile_options(${target} PRIVATE
            -Wno-restrict -Wno-stringop-overflow -Wno-maybe-uninitialized -Wno-array-bounds)
    endif()
    if(TILEWELD_SANITIZE)
        target_compile_options(${target} PRIVATE
            -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
        target_link_options(${target} PUBLIC -fsanitize=address,undefined)
    endif()
endfunction()

# A static library of all the sources under `folder`. Only that folder goes on the include path, so
# including a header of a layer that the target does not link fails to compile.
function(tileweld_library target folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${target} STATIC ${sources})
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
    target_include_directories(${target} PUBLIC ${folder})
    tileweld_compile_options(${target})
endfunction()

# A unity build already parses the big headers once per batch.
function(tileweld_precompile target)
    if(NOT CMAKE_UNITY_BUILD)
        target_precompile_headers(${target} PRIVATE ${ARGN})
    endif()
endfunction()
