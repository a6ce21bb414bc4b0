cmake_minimum_required(VERSION 3.18)
project(w C)
add_library(w a.c b.c)
