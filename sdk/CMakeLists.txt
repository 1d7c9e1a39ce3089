add_library(bw_sdk INTERFACE)
add_library(Brushwork::sdk ALIAS bw_sdk)
target_include_directories(bw_sdk INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                            $<INSTALL_INTERFACE:include>)
target_compile_features(bw_sdk INTERFACE cxx_std_20)

# Only bw/kit/ needs another package.
add_library(bw_kit INTERFACE)
add_library(Brushwork::kit ALIAS bw_kit)
target_link_libraries(bw_kit INTERFACE bw_sdk glm::glm)

include(cmake/BrushworkModule.cmake)

set(package_folder share/cmake/Brushwork)
foreach(part IN ITEMS sdk kit)
    set_target_properties(bw_${part} PROPERTIES EXPORT_NAME ${part})
    install(TARGETS bw_${part} EXPORT ${part})
    install(EXPORT ${part} NAMESPACE Brushwork:: DESTINATION ${package_folder} COMPONENT sdk)
endforeach()

include(CMakePackageConfigHelpers)
write_basic_package_version_file(BrushworkConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES cmake/BrushworkConfig.cmake cmake/BrushworkModule.cmake
              "${CMAKE_CURRENT_BINARY_DIR}/BrushworkConfigVersion.cmake"
        DESTINATION ${package_folder} COMPONENT sdk)
install(DIRECTORY include/bw DESTINATION include COMPONENT sdk)
install(DIRECTORY examples DESTINATION share/brushwork/sdk COMPONENT sdk)
