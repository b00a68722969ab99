include(${CMAKE_CURRENT_LIST_DIR}/TileweldTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/TileweldBake.cmake)
