# gpuworth_embed_sources(OUTPUT file...) writes the C file that defines what embedded.h declares.
# The assembler reads the files, which is far quicker than compiling them as arrays.
function(gpuworth_embed_sources output)
  set(index 0)
  foreach(path ${ARGN})
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${path})
    set(start embedded_${index})
    set(end embedded_${index}_end)
    string(APPEND data "extern const char ${start}[], ${end}[];\n"
           "__asm__(\".pushsection .rodata\\n${start}: .incbin \\\"${path}\\\"\\n${end}:\\n.popsection\");\n")
    string(APPEND rows "    {\"${name}\", ${start}, ${end}},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  file(GENERATE OUTPUT ${output} CONTENT "#include \"kernels/bundle/embedded.h\"\n${data}
const EmbeddedFile embedded_files[] = {\n${rows}};\nconst size_t embedded_file_count = ${index};\n")
  set_source_files_properties(${output} PROPERTIES OBJECT_DEPENDS "${ARGN}")
endfunction()
