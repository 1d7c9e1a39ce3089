find_package(CLI11 REQUIRED)
bw_layer(USES bw_editor Boost::json)

add_executable(brushwork-cli main.cpp)
target_link_libraries(brushwork-cli PRIVATE bw_cli CLI11::CLI11)
set_target_properties(brushwork-cli PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${BW_BIN}")
add_dependencies(brushwork-cli modules)
# Optimising CLI11 takes longer than compiling the rest of this folder, and saves no measurable time.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
