# Debian's libsquish.pc has an empty prefix, so pkg-config would name folders that do not exist.
find_library(BW_SQUISH squish REQUIRED)
bw_shipped_module("${BW_SQUISH}")
