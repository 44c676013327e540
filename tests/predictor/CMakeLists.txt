# These run the built program as a user would.
add_library(cli_support STATIC cli.c)
target_link_libraries(cli_support PUBLIC gw_base Lib::jansson)
target_compile_definitions(cli_support PUBLIC GPUWORTH="$<TARGET_FILE:gpuworth>"
                                       PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(cli_support gpuworth)

file(GLOB programs CONFIGURE_DEPENDS test_*.c)
foreach(program ${programs})
  get_filename_component(name ${program} NAME_WE)
  string(REPLACE "test_" "cli_" name ${name})
  gpuworth_test(${name} SOURCES ${program} LIBS cli_support)
endforeach()
