find_package(PkgConfig REQUIRED)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
bw_shipped_module(PkgConfig::libdeflate)
