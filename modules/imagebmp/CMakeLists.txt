pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
bw_shipped_module(PkgConfig::STB)
