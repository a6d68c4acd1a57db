pkg_check_modules(CUNIT REQUIRED IMPORTED_TARGET cunit)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

set(ZXGOLD_CONFORMANCE "${PROJECT_SOURCE_DIR}/../shared/conformance"
    CACHE PATH "The public Z80 test data; without it those tests are skipped")

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC zxgold_core PkgConfig::CUNIT)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.c)
foreach(source ${unit_sources})
    get_filename_component(name ${source} NAME_WE)
    add_executable(unit_${name} ${source})
    target_link_libraries(unit_${name} PRIVATE test_support)
    add_test(NAME unit/${name} COMMAND unit_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(unit/${name} PROPERTIES SKIP_RETURN_CODE 77
        ENVIRONMENT "ZXGOLD_CONFORMANCE=${ZXGOLD_CONFORMANCE}")
endforeach()
target_link_libraries(unit_tapes PRIVATE PkgConfig::libspectrum)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/test_*.py)
foreach(source ${cli_sources})
    get_filename_component(module ${source} NAME_WE)
    string(REPLACE "test_" "cli/" name ${module})
    add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest -v ${module}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
    set_tests_properties(${name} PROPERTIES
        ENVIRONMENT "ZXGOLD=$<TARGET_FILE:zxgold>;ZXGOLD_SANITIZE=$<BOOL:${ZXGOLD_SANITIZE}>")
endforeach()

add_test(NAME faults/catalogue
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/faults/plant.py --check)

find_library(Z80EX_LIBRARY NAMES libz80ex.a z80ex REQUIRED)
add_executable(z80ex_peer bench/z80ex_peer.c)
target_link_libraries(z80ex_peer PRIVATE zxgold_core ${Z80EX_LIBRARY})
add_executable(jump_floor bench/jump_floor.c)
target_include_directories(jump_floor PRIVATE ${PROJECT_SOURCE_DIR}/src)

include(${PROJECT_SOURCE_DIR}/ci/ZxgoldScenarios.cmake)
zxgold_add_scenarios(${PROJECT_SOURCE_DIR}/scenarios)
add_subdirectory(fuzz)
