# find_package(Brushwork) gives brushwork_add_module and the target Brushwork::sdk, which need no other package.
# The component `kit` adds Brushwork::kit, for the headers of bw/kit/, and needs GLM.
include("${CMAKE_CURRENT_LIST_DIR}/sdk.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/BrushworkModule.cmake")

if("kit" IN_LIST Brushwork_FIND_COMPONENTS)
    include(CMakeFindDependencyMacro)
    find_dependency(glm)
    include("${CMAKE_CURRENT_LIST_DIR}/kit.cmake")
    set(Brushwork_kit_FOUND TRUE)
endif()
