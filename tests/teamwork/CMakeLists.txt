bw_test(bw_test_mapper)
add_dependencies(test_teamwork brushwork-cli)
