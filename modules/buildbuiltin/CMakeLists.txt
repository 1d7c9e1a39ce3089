find_library(EMBREE_LIBRARY embree3 REQUIRED)
bw_shipped_module(${EMBREE_LIBRARY})
if(NOT MSVC)
    # Without this, g++ does not vectorise a loop that chooses between two numbers.
    set_source_files_properties(light_gather.cpp PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
endif()
