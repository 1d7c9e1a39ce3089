bw_layer(USES bw_scene)
