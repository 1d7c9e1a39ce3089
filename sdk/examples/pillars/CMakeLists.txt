cmake_minimum_required(VERSION 3.25)
project(pillars LANGUAGES CXX)

find_package(Brushwork REQUIRED COMPONENTS kit)
brushwork_add_module(pillars SOURCES pillars.cpp LIBRARIES Brushwork::kit)
