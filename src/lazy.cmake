# Lets `target` load `package` through base/lazy.h: gives it the headers, and the soname as `macro`.
# Sets `macro` here too.
function(zxgold_load_lazily target package macro)
    pkg_check_modules(${package} REQUIRED IMPORTED_TARGET ${package})
    list(GET ${package}_LINK_LIBRARIES 0 file)
    execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${file} OUTPUT_VARIABLE headers)
    if(NOT headers MATCHES "SONAME +([^\n]+)")
        message(FATAL_ERROR "${file} is not a shared library")
    endif()
    set(${macro} ${CMAKE_MATCH_1} PARENT_SCOPE)
    target_compile_definitions(${target} PUBLIC ${macro}="${CMAKE_MATCH_1}")
    target_include_directories(${target} SYSTEM PUBLIC ${${package}_INCLUDE_DIRS})
endfunction()
