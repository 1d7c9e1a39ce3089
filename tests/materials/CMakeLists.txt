find_package(ZLIB REQUIRED)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
bw_test(bw_test_game PkgConfig::STB ZLIB::ZLIB)
