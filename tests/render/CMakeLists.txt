bw_test(bw_render bw_test_editor)
