add_library(bw_test_main STATIC main.cpp files.cpp)
target_include_directories(bw_test_main PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(bw_test_main PUBLIC bw_base Catch2::Catch2)
target_compile_definitions(bw_test_main PUBLIC CATCH_CONFIG_FAST_COMPILE)
set_source_files_properties(files.cpp PROPERTIES COMPILE_DEFINITIONS "BW_SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\"")

find_package(PkgConfig REQUIRED)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
target_sources(bw_test_main PRIVATE archives.cpp)
target_link_libraries(bw_test_main PRIVATE PkgConfig::libdeflate)

add_library(bw_test_game STATIC test_game.cpp)
target_link_libraries(bw_test_game PUBLIC bw_test_main bw_assets)

add_library(bw_test_editor STATIC test_editor.cpp)
target_link_libraries(bw_test_editor PUBLIC bw_test_game bw_commands)

add_library(bw_test_mapper STATIC test_mapper.cpp)
target_link_libraries(bw_test_mapper PUBLIC bw_test_editor bw_editor)
