bw_layer(USES bw_tools)
