bw_layer(USES bw_io)
