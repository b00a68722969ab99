# A game's project, which `./run ports` builds against each installed slim library.
cmake_minimum_required(VERSION 3.22)
project(Ports C CXX)
find_package(Tileweld REQUIRED)
include(Programs.cmake)
