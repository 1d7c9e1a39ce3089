bw_test(bw_test_editor)
# The tests read compiled maps with the module's own records.
target_sources(test_compiler PRIVATE "${PROJECT_SOURCE_DIR}/modules/buildbuiltin/ibsp.cpp")
target_include_directories(test_compiler PRIVATE "${PROJECT_SOURCE_DIR}/modules")
add_dependencies(test_compiler brushwork-cli)
