# Lowest first. A layer may use only those before it.
set(layers base geometry document registry assets io scene build commands tools render script editor cli gui)

# bw_layer([USES <layer or public library>...] [PRIVATE <library>...]): the calling folder as library bw_<folder>.
function(bw_layer)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "USES;PRIVATE")
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(bw_${name} STATIC ${sources})
    target_include_directories(bw_${name} PUBLIC "${PROJECT_SOURCE_DIR}/core")
    target_link_libraries(bw_${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
endfunction()

foreach(layer IN LISTS layers)
    if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${layer}/CMakeLists.txt")
        add_subdirectory(${layer})
    endif()
endforeach()

list(JOIN layers "," layer_list)
add_custom_target(check_layers ALL
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DLAYERS=${layer_list}"
            -P "${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake"
    COMMENT "Checking the order of layers" VERBATIM)
