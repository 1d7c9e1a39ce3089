bw_test()
