find_package(CLI11 REQUIRED)
find_package(wxWidgets 3.2 REQUIRED COMPONENTS aui propgrid gl core base)

add_library(bw_wx INTERFACE)
target_include_directories(bw_wx SYSTEM INTERFACE ${wxWidgets_INCLUDE_DIRS})
target_compile_definitions(bw_wx INTERFACE ${wxWidgets_DEFINITIONS})
target_link_libraries(bw_wx INTERFACE ${wxWidgets_LIBRARIES})

bw_layer(USES bw_editor PRIVATE bw_wx)

file(GLOB icons CONFIGURE_DEPENDS icons/*.svg)
add_custom_command(OUTPUT icon_files.cpp DEPENDS ${icons} EmbedIcons.cmake
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/icons" -DOUTPUT=icon_files.cpp
            -P "${CMAKE_CURRENT_SOURCE_DIR}/EmbedIcons.cmake"
    COMMENT "Embedding the icons" VERBATIM)
target_sources(bw_gui PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/icon_files.cpp")

add_executable(brushwork main.cpp)
target_link_libraries(brushwork PRIVATE bw_gui CLI11::CLI11)
set_target_properties(brushwork PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${BW_BIN}")
add_dependencies(brushwork modules)
