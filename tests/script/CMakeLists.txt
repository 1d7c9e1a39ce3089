bw_test(bw_test_mapper)
add_dependencies(test_script brushwork-cli)
