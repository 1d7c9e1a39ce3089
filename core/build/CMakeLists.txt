bw_layer(USES bw_scene PRIVATE Boost::json)
