bw_test(bw_test_editor bw_gui)
target_compile_definitions(test_gui PRIVATE BOOST_PROCESS_USE_STD_FS)
add_dependencies(test_gui brushwork surveyor)

brushwork_add_module(sketch SOURCES sketch/sketch.cpp LIBRARIES Brushwork::kit
                     OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/sketch")
add_dependencies(test_gui sketch)
target_compile_definitions(test_gui PRIVATE "BW_SKETCH_FOLDER=\"$<TARGET_FILE_DIR:sketch>\"")
