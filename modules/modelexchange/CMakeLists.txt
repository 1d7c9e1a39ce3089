find_package(PNG REQUIRED)
bw_shipped_module(Boost::json PNG::PNG)
