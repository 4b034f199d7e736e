cmake_minimum_required(VERSION 3.18)
project(proofsweeper LANGUAGES CXX)

option(PROOFSWEEPER_STRICT "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cpp/*.cpp)
nanobind_add_module(_kernel NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})

if(NOT MSVC)
  # No fused multiply-add: a seed must give the same game on every processor.
  target_compile_options(_kernel PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow)
  if(PROOFSWEEPER_STRICT)
    target_compile_options(_kernel PRIVATE -Werror)
  endif()
endif()

install(TARGETS _kernel LIBRARY DESTINATION proofsweeper)
