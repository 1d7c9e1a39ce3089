find_package(EXPAT REQUIRED)
bw_shipped_module(Boost::headers EXPAT::EXPAT Threads::Threads)
