# A compiler that does whatever a test tells it to, and a module that uses all that the host offers.
add_executable(mock_compiler helpers/mock_compiler.cpp)
target_link_libraries(mock_compiler PRIVATE Brushwork::sdk)
set_target_properties(mock_compiler PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${BW_BIN}/test-builds")
brushwork_add_module(inspector SOURCES helpers/inspector.cpp OUTPUT_DIRECTORY "${BW_BIN}/test-builds/modules")
brushwork_add_module(entity_file_module SOURCES "${PROJECT_SOURCE_DIR}/sdk/examples/entity_file/entity_file.c"
                     OUTPUT_DIRECTORY "${BW_BIN}/test-builds/modules")
set_target_properties(entity_file_module PROPERTIES OUTPUT_NAME entity_file)

bw_test(bw_test_editor Boost::json)
add_dependencies(test_build brushwork-cli mock_compiler inspector entity_file_module)
