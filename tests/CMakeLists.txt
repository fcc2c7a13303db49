# The library's tests, for ctest. Those of the command, the editor and the renderers are the Makefile's alone.

file(GLOB sources CONFIGURE_DEPENDS portable/*.c)
add_executable(pinned_hash ${sources})
target_include_directories(pinned_hash PRIVATE . ../src)
target_link_libraries(pinned_hash PRIVATE mote)
add_test(NAME portable/pinned_hash COMMAND pinned_hash)

# The rest write their effects as JSON, and start threads as POSIX does.
find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(MOTE_CORE_ONLY OR MSVC OR NOT CMOCKA_LIBRARY)
  return()
endif()

file(GLOB support CONFIGURE_DEPENDS support/*.c)
list(FILTER support EXCLUDE REGEX "/command\\.c$")
# Outside Debian, stb is headers alone.
file(CONFIGURE OUTPUT stb.c CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
]])
add_library(test_support STATIC ${support} ${CMAKE_CURRENT_BINARY_DIR}/stb.c)
target_include_directories(test_support PUBLIC . ../src ../tools)
target_include_directories(test_support SYSTEM PUBLIC ${MOTE_STB} ${CMOCKA_INCLUDE_DIR})
target_compile_definitions(test_support PUBLIC $<$<NOT:$<BOOL:${MOTE_WEBP}>>:MOTE_NO_WEBP>)
target_link_libraries(test_support PUBLIC mote ${CMOCKA_LIBRARY} ZLIB::ZLIB cjson pthread m)

foreach(area bundle draw effect effect_files paths sim snapshot)
  # As in make/tests.mk, a .c file with a .h beside it is a helper.
  file(GLOB programs CONFIGURE_DEPENDS ${area}/*.c)
  file(GLOB helpers CONFIGURE_DEPENDS ${area}/*.h)
  if(helpers)
    list(TRANSFORM helpers REPLACE "h$" "c")
    list(REMOVE_ITEM programs ${helpers})
    add_library(${area}_helpers OBJECT ${helpers})
    target_link_libraries(${area}_helpers PUBLIC test_support)
  endif()
  foreach(program ${programs})
    cmake_path(GET program STEM subject)
    add_executable(${area}_${subject} ${program})
    target_link_libraries(${area}_${subject} PRIVATE $<TARGET_NAME_IF_EXISTS:${area}_helpers> test_support)
    add_test(NAME ${area}/${subject} COMMAND ${area}_${subject} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endforeach()
endforeach()
