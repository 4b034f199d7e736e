cmake_minimum_required(VERSION 3.18)
project(proofsweeper LANGUAGES CXX)

option(PROOFSWEEPER_STRICT "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cpp/*.cpp)
list(FILTER sources EXCLUDE REGEX "/cpp/wasm/[^/]*$")
nanobind_add_module(_kernel NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})

if(NOT MSVC)
  # No fused multiply-add: a seed must give the same game on every processor.
  # Nothing traps on floating point, and saying so lets comparisons be vectorised.
  target_compile_options(_kernel PRIVATE -ffp-contract=off -fno-trapping-math)
  target_compile_options(_kernel PRIVATE -Wall -Wextra -Wpedantic -Wshadow)
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    # & on booleans is meant: it saves a branch.
    target_compile_options(_kernel PRIVATE -Wno-bitwise-instead-of-logical -Wno-missing-braces
                                           -Wno-unknown-warning-option)
  endif()
  if(PROOFSWEEPER_STRICT)
    target_compile_options(_kernel PRIVATE -Werror)
  endif()
endif()

install(TARGETS _kernel LIBRARY DESTINATION proofsweeper)
