find_package(EXPAT REQUIRED)
bw_shipped_module(EXPAT::EXPAT)
