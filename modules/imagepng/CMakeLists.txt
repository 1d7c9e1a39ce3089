find_package(PNG REQUIRED)
bw_shipped_module(PNG::PNG)
