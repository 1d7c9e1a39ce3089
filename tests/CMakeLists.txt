find_package(Catch2 REQUIRED)
include(Catch)

# Tests spend their time in the code they call, and compile several times faster this way.
add_compile_options($<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
add_custom_target(tests)
add_subdirectory(support)

# bw_test(<library>...): builds the calling folder into the program test_<folder>, and registers its cases.
function(bw_test)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(test_${name} ${sources})
    target_link_libraries(test_${name} PRIVATE bw_test_main ${ARGN})
    # Beside the programs, so that it finds the same modules and profiles.
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${BW_BIN}")
    add_dependencies(test_${name} modules)
    add_dependencies(tests test_${name})
    catch_discover_tests(test_${name} TEST_PREFIX "${name}: "
                         PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:" TIMEOUT 300)
endfunction()

bw_add_subfolders(support)
