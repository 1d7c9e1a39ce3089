pkg_check_modules(lz4 REQUIRED IMPORTED_TARGET liblz4)
bw_layer(USES bw_geometry PRIVATE PkgConfig::lz4)
