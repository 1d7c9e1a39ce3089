find_package(TBB REQUIRED)
bw_layer(USES Brushwork::kit fmt::fmt Boost::headers Threads::Threads PRIVATE TBB::tbb)
set_source_files_properties(process.cpp PROPERTIES COMPILE_DEFINITIONS BOOST_PROCESS_USE_STD_FS)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS "BW_VERSION=\"${PROJECT_VERSION}\"")
