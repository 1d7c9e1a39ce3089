bw_test(bw_test_editor)
add_dependencies(test_problems brushwork-cli)
