add_library(bw_sdk INTERFACE)
add_library(Brushwork::sdk ALIAS bw_sdk)
target_include_directories(bw_sdk INTERFACE include)
# Only bw/kit/ needs these; the C headers and their wrappers need nothing.
target_link_libraries(bw_sdk INTERFACE glm::glm fmt::fmt)

include(cmake/BrushworkModule.cmake)
