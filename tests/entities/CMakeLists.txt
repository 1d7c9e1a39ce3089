bw_test(bw_test_game bw_io)
