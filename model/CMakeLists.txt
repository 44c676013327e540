file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(gw_model STATIC ${sources})
target_link_libraries(gw_model PUBLIC gw_base gw_features PRIVATE Lib::svm Lib::inih Lib::jansson)
