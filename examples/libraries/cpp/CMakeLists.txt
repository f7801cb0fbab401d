cmake_minimum_required(VERSION 3.25)
project(lintel_example LANGUAGES CXX)

set(LINTEL_SOURCE "" CACHE PATH "A checkout of Lintel to build, in place of the installed package")
if(LINTEL_SOURCE)
    add_subdirectory(${LINTEL_SOURCE} lintel)
else()
    find_package(lintel 1 REQUIRED)
endif()

add_executable(example example.cpp)
target_link_libraries(example PRIVATE lintel::lintel)
