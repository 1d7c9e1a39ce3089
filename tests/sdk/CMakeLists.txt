bw_test(Boost::json)
add_dependencies(test_sdk brushwork-cli)

# The examples are built here too, for this compiler's warnings and for the linter. Their find_package finds
# this empty file, and so uses the targets of this build.
file(WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/brushwork-config.cmake" "")
file(GLOB lists CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/sdk/examples/*/CMakeLists.txt")
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    add_subdirectory("${folder}" examples/${name})
    add_dependencies(test_sdk ${name})
endforeach()

brushwork_add_module(faulty SOURCES faulty.c)
add_dependencies(test_sdk faulty)
target_compile_definitions(test_sdk PRIVATE "BW_CMAKE=\"${CMAKE_COMMAND}\"" "BW_BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\""
                                            "BW_FAULTY_LIBRARY=\"$<TARGET_FILE:faulty>\"")
