bw_test(bw_test_game bw_editor)

# Each is sample_library.c with SAMPLE_<name> defined. They lie outside the folders that are scanned.
set(samples_folder "${CMAKE_CURRENT_BINARY_DIR}/samples")
foreach(name IN ITEMS game plugins chatty no_entry new_abi new_revision wrong_guid unknown_interface no_table
                      small_table row_twice crashes crashes_on_unload exits hangs needs_helper)
    brushwork_add_module(sample_${name} SOURCES sample_library.c OUTPUT_DIRECTORY "${samples_folder}")
    string(TOUPPER ${name} macro)
    target_compile_definitions(sample_${name} PRIVATE SAMPLE_${macro})
    add_dependencies(test_registry sample_${name})
endforeach()

add_library(sample_helper SHARED sample_helper.c)
set_target_properties(sample_helper PROPERTIES PREFIX "" OUTPUT_NAME helper SUFFIX .dependency
                                               LIBRARY_OUTPUT_DIRECTORY "${samples_folder}")
target_link_libraries(sample_needs_helper PRIVATE sample_helper)
set_target_properties(sample_needs_helper PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN")

target_compile_definitions(test_registry PRIVATE "BW_SAMPLES_FOLDER=\"${samples_folder}\"")
