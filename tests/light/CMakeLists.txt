bw_test(bw_test_editor)
target_sources(test_light PRIVATE ../compiler/compiled.cpp "${PROJECT_SOURCE_DIR}/modules/buildbuiltin/ibsp.cpp")
target_include_directories(test_light PRIVATE "${PROJECT_SOURCE_DIR}/modules" ../compiler)
add_dependencies(test_light brushwork-cli)
