find_package(tinyxml2 REQUIRED)

# The probe needs these, and bw_registry needs the probe, so they are a library of their own.
set(loader_sources library.cpp library_xml.cpp)
add_library(bw_loader STATIC ${loader_sources})
target_include_directories(bw_loader PUBLIC "${PROJECT_SOURCE_DIR}/core")
target_link_libraries(bw_loader PUBLIC bw_base tinyxml2::tinyxml2 PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(bw_loader PRIVATE BOOST_DLL_USE_STD_FS)

add_executable(brushwork-probe main.cpp)
target_link_libraries(brushwork-probe PRIVATE bw_loader)
set_target_properties(brushwork-probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${BW_BIN}")

bw_layer(USES bw_base PRIVATE bw_loader)
get_target_property(sources bw_registry SOURCES)
list(TRANSFORM loader_sources PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
list(REMOVE_ITEM sources ${loader_sources})
set_target_properties(bw_registry PROPERTIES SOURCES "${sources}")
target_compile_definitions(bw_registry PRIVATE BOOST_PROCESS_USE_STD_FS
                           "BW_LIBRARY_SUFFIX=\"${CMAKE_SHARED_MODULE_SUFFIX}\""
                           "BW_PROBE_NAME=\"brushwork-probe${CMAKE_EXECUTABLE_SUFFIX}\"")
add_dependencies(bw_registry brushwork-probe)
add_dependencies(modules brushwork-probe)
