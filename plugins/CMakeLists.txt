# bw_shipped_plugin([<library>...]): builds the calling folder's sources into a plugin named after it.
function(bw_shipped_plugin)
    bw_shipped_library(plugins ${ARGN})
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}")
endforeach()
