# The examples as a project of their own. It uses an installed mote, or with -DMOTE_FROM=URL fetches and builds one.
cmake_minimum_required(VERSION 3.24)
project(mote_examples C CXX)

if(MOTE_FROM)
  include(FetchContent)
  FetchContent_Declare(mote URL "${MOTE_FROM}")
  FetchContent_MakeAvailable(mote)
else()
  find_package(mote 1.0 REQUIRED)
endif()
find_package(SDL2 REQUIRED)
find_package(OpenGL REQUIRED)
find_program(GLAD glad REQUIRED)

add_executable(sdl_gl sdl_gl.c)
target_link_libraries(sdl_gl mote::mote SDL2::SDL2main SDL2::SDL2 OpenGL::GL)

add_executable(host_shader host_shader.c)
target_link_libraries(host_shader mote::mote SDL2::SDL2main SDL2::SDL2 OpenGL::GL)

add_executable(zoomed_out zoomed_out.c)
target_link_libraries(zoomed_out mote::mote SDL2::SDL2main SDL2::SDL2 OpenGL::GL)

add_executable(spells spells.c)
target_link_libraries(spells mote::mote SDL2::SDL2main SDL2::SDL2 OpenGL::GL $<$<BOOL:${UNIX}>:m>)

foreach(name sdl_renderer cards)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} mote::sdl SDL2::SDL2main SDL2::SDL2)
endforeach()

add_custom_command(OUTPUT src/gl.c
  COMMAND ${GLAD} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path . c)
add_library(host_glad STATIC src/gl.c)
target_include_directories(host_glad SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/include)

add_executable(own_batcher own_batcher.c)
target_link_libraries(own_batcher mote::mote host_glad SDL2::SDL2main SDL2::SDL2)

file(GLOB arena_sources CONFIGURE_DEPENDS arena/*.c)
add_executable(arena ${arena_sources})
target_link_libraries(arena mote::mote host_glad SDL2::SDL2main SDL2::SDL2 $<$<BOOL:${UNIX}>:m>)

add_executable(from_code from_code.cpp)
target_compile_features(from_code PRIVATE cxx_std_11)
target_link_libraries(from_code mote::mote)
