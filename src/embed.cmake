# zxgold_embed(TARGET NAME FILE) builds FILE into TARGET as `const unsigned char NAME[]`, with a
# zero after it, and `const size_t NAME_size`. The build runs this same file as a script.
if(CMAKE_SCRIPT_MODE_FILE)
    file(READ ${INPUT} digits HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
    file(WRITE ${OUTPUT} "#include <stddef.h>\nconst unsigned char ${NAME}[] = {${bytes}0};\n"
        "const size_t ${NAME}_size = sizeof ${NAME} - 1;\n")
    return()
endif()

function(zxgold_embed target name file)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.c)
    add_custom_command(OUTPUT ${output} DEPENDS ${file} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DINPUT=${file} -DOUTPUT=${output}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
    target_sources(${target} PRIVATE ${output})
endfunction()
