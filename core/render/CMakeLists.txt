find_package(PkgConfig REQUIRED)
pkg_check_modules(RENDER REQUIRED IMPORTED_TARGET epoxy fontconfig freetype2 libpng)
bw_layer(USES bw_scene PRIVATE PkgConfig::RENDER)
