file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(gw_base STATIC ${sources})
target_link_libraries(gw_base PUBLIC m PRIVATE Lib::csv)
