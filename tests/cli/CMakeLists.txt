bw_test(Boost::json)
add_dependencies(test_cli brushwork-cli)
