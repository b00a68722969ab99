add_subdirectory(merge)
add_subdirectory(frames)
