# bw_shipped_plugin([<library>...]): builds the calling folder's sources into a plugin named after it.
function(bw_shipped_plugin)
    bw_shipped_library(plugins ${ARGN})
endfunction()

bw_add_subfolders()

# Links, so that a running editor reloads a Lua plugin when its source is saved.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.lua)
foreach(script IN LISTS scripts)
    file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/${script}" "${BW_BIN}/plugins/${script}" COPY_ON_ERROR SYMBOLIC)
endforeach()
