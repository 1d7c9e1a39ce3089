add_custom_target(modules)

# bw_shipped_library(<folder beside the programs> [<library>...]): builds the calling folder's sources into a
# library named after it.
function(bw_shipped_library destination)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp *.c)
    brushwork_add_module(${name} SOURCES ${sources} LIBRARIES Brushwork::kit fmt::fmt ${ARGN}
                         OUTPUT_DIRECTORY "${BW_BIN}/${destination}")
    add_dependencies(modules ${name})
endfunction()

# bw_shipped_module([<library>...])
function(bw_shipped_module)
    bw_shipped_library(modules ${ARGN})
endfunction()

bw_add_subfolders()
