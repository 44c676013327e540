file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(gw_features STATIC ${sources})
target_link_libraries(gw_features PUBLIC gw_base PRIVATE Lib::clang Lib::isl Lib::jansson)
