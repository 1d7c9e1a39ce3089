find_package(JPEG REQUIRED)
bw_shipped_module(JPEG::JPEG)
