cmake_minimum_required(VERSION 3.25)
project(entity_file LANGUAGES C)

find_package(Brushwork REQUIRED)
brushwork_add_module(entity_file SOURCES entity_file.c)
