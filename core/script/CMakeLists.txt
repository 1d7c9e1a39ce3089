# The C++ build of Lua, whose errors run destructors.
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4-c++)
bw_layer(USES bw_tools PRIVATE PkgConfig::lua)
