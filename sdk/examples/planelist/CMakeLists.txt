cmake_minimum_required(VERSION 3.25)
project(planelist LANGUAGES CXX)

find_package(Brushwork REQUIRED)
brushwork_add_module(planelist SOURCES planelist.cpp)
