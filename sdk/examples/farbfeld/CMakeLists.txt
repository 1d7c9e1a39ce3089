cmake_minimum_required(VERSION 3.25)
project(farbfeld LANGUAGES C)

find_package(Brushwork REQUIRED)
brushwork_add_module(farbfeld SOURCES farbfeld.c)
