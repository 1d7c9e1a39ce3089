find_package(tinyxml2 REQUIRED)
bw_shipped_module(tinyxml2::tinyxml2)
