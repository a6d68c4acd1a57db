add_library(fuzz_support STATIC fuzz.c)
target_link_libraries(fuzz_support PUBLIC test_support)
add_library(fuzz_driver OBJECT driver.c)
target_link_libraries(fuzz_driver PUBLIC fuzz_support)

# `rounds` is how many damaged inputs CTest tries: a few seconds' worth under the sanitizers.
function(add_fuzz_target name rounds)
    add_executable(fuzz_${name} targets/${name}.c)
    target_link_libraries(fuzz_${name} PRIVATE fuzz_driver fuzz_support)
    add_test(NAME fuzz/${name} COMMAND fuzz_${name} ${rounds}
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    if(ZXGOLD_LIBFUZZER)
        add_executable(libfuzzer_${name} targets/${name}.c libfuzzer.c)
        target_link_libraries(libfuzzer_${name} PRIVATE fuzz_support -fsanitize=fuzzer)
    endif()
endfunction()

add_fuzz_target(expression 10000)
add_fuzz_target(symbols 5000)
add_fuzz_target(scenario 4000)
add_fuzz_target(trace 400)
add_fuzz_target(recording 3000)
add_fuzz_target(p_file 600)
add_fuzz_target(media 2500)
