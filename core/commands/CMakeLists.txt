bw_layer(USES bw_build)
