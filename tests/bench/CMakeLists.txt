add_subdirectory(merge)
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/frames/CMakeLists.txt)
    add_subdirectory(frames)
endif()
