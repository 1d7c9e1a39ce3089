bw_test(bw_test_mapper)
