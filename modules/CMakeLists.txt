add_custom_target(modules)

# bw_shipped_module([<library>...]): builds the calling folder's sources into a module named after it.
function(bw_shipped_module)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp *.c)
    brushwork_add_module(${name} SOURCES ${sources} LIBRARIES ${ARGN} OUTPUT_DIRECTORY "${BW_BIN}/modules")
    add_dependencies(modules ${name})
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}")
endforeach()
