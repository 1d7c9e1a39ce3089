bw_layer(USES bw_tools bw_render bw_script)
