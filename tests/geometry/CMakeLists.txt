bw_test(bw_geometry)
