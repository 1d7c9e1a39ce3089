cmake_minimum_required(VERSION 3.25)

# Assertions stay on: a broken invariant must stop the editor before it reaches a save.
set(CMAKE_CXX_FLAGS_RELEASE "-O2" CACHE STRING "")
set(CMAKE_C_FLAGS_RELEASE "-O2" CACHE STRING "")
project(Brushwork VERSION 0.1.0 LANGUAGES C CXX)

option(BW_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
set(BW_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")

include(cmake/Subfolders.cmake)
include(cmake/Toolchain.cmake)

find_package(Boost 1.81 REQUIRED COMPONENTS json)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# The programs find modules/, plugins/ and configs/ beside themselves.
set(BW_BIN "${PROJECT_BINARY_DIR}/bin")
file(MAKE_DIRECTORY "${BW_BIN}/modules" "${BW_BIN}/plugins")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/configs" "${BW_BIN}/configs" SYMBOLIC)

add_subdirectory(sdk)
add_subdirectory(modules)
add_subdirectory(plugins)
add_subdirectory(core)

enable_testing()
# Built by the `tests` target, so that starting the editor does not wait for them.
add_subdirectory(tests EXCLUDE_FROM_ALL)
