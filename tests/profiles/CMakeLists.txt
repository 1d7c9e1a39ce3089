bw_test(bw_test_mapper)
add_dependencies(test_profiles brushwork-cli)

# It lies outside the folders that are scanned. The window's tests use it too.
set(folder "${PROJECT_BINARY_DIR}/test-plugins")
brushwork_add_module(surveyor SOURCES surveyor_plugin.c OUTPUT_DIRECTORY "${folder}")
add_dependencies(test_profiles surveyor)
