bw_layer(USES bw_base)
