# Appends to `code` the C array `name` of the files in datasets/ that match `pattern`, and them to `embedded`.
function(gpuworth_embed name pattern)
  file(GLOB paths CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/datasets/${pattern})
  set(entries "")
  set(index 0)
  foreach(path IN LISTS paths)
    get_filename_component(file_name "${path}" NAME)
    math(EXPR index "${index} + 1")
    set(symbol ${name}_${index})
    string(APPEND code "__asm__(\".pushsection .rodata\\n${symbol}: .incbin \\\"${path}\\\"\\n\"\n"
                       "        \"${symbol}_end: .byte 0\\n.popsection\");\n"
                       "extern const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND entries "{\"${file_name}\", ${symbol}, ${symbol}_end}, ")
  endforeach()
  set(code "${code}const EmbeddedFile ${name}[] = {${entries}{0}};\n" PARENT_SCOPE)
  set(embedded ${embedded} ${paths} PARENT_SCOPE)
endfunction()

set(code "#include \"model/store/embedded.h\"\n")
set(embedded "")
gpuworth_embed(embedded_profiles "profiles/*.ini")
gpuworth_embed(embedded_models "models/builtin.model")
file(CONFIGURE OUTPUT embedded.c CONTENT "@code@" @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded.c PROPERTIES OBJECT_DEPENDS "${embedded}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(gw_model STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded.c)
target_link_libraries(gw_model PUBLIC gw_base gw_features Lib::jansson PRIVATE Lib::svm Lib::inih)
