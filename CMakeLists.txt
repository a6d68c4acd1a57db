cmake_minimum_required(VERSION 4.4)
project(zxgold VERSION 0.1.0 LANGUAGES C
    DESCRIPTION "Test harness and trace comparator for ZX Spectrum and ZX81 games")

if(NOT (CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 16) AND
   NOT (CMAKE_C_COMPILER_ID STREQUAL Clang AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 22))
    message(FATAL_ERROR "zxgold needs GCC 16 or Clang 22, or later, and ${CMAKE_C_COMPILER} is "
        "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}. Name another with CC, and run cmake "
        "again with --fresh.")
endif()

option(ZXGOLD_TESTS "Build the tests" ON)
option(ZXGOLD_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(ZXGOLD_LIBFUZZER "The same, and link the fuzz targets with libFuzzer; needs Clang" OFF)
option(ZXGOLD_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE -O2)
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
    -Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings
    $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation> $<$<BOOL:${ZXGOLD_WERROR}>:-Werror>)
if(ZXGOLD_LIBFUZZER)
    set(ZXGOLD_SANITIZE ON)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(ZXGOLD_SANITIZE)
    set(CMAKE_C_FLAGS_RELEASE "-O1 -g")
    add_compile_definitions(ZXGOLD_NO_FORCED_INLINE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
    # Without inlining, GCC cannot see that no function keeps the address of a handler's core.
    add_compile_options($<$<C_COMPILER_ID:GNU>:-Wno-maybe-musttail-local-addr>)
    add_link_options(-fsanitize=address,undefined)
else()
    # With its tables at fixed addresses, the run loop needs fewer instructions.
    add_compile_options(-fno-pie)
    add_link_options(-no-pie)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET
    libcjson libgif libpng libzstd libxxhash zlib)

include(src/lazy.cmake)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER core_sources EXCLUDE REGEX "/src/cli/[^/]*$")
add_library(zxgold_core STATIC ${core_sources})
target_include_directories(zxgold_core PUBLIC src)
target_link_libraries(zxgold_core PUBLIC PkgConfig::LIBRARIES Threads::Threads m ${CMAKE_DL_LIBS})
zxgold_load_lazily(zxgold_core libspectrum LIBSPECTRUM_SONAME)

# On a cache line of its own, a handler's speed does not depend on the size of the code before it.
# GCC builds the handlers sooner without the other passes, and they run no slower.
file(GLOB loop_sources CONFIGURE_DEPENDS src/machine/*/loop_*.c)
set(loop_flags -falign-functions=64)
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    string(APPEND loop_flags
        " -ftrack-macro-expansion=0 -fno-tree-vectorize -fno-tree-pre -fno-gcse -fno-schedule-insns2")
endif()
set_source_files_properties(${loop_sources} PROPERTIES COMPILE_FLAGS "${loop_flags}")
if(ZXGOLD_LIBFUZZER)
    # Coverage of the Z80's opcodes would slow the fuzzer, and draw it away from the parsers.
    set_source_files_properties(${loop_sources} PROPERTIES COMPILE_OPTIONS
        -fno-sanitize=fuzzer-no-link)
endif()

find_program(PASMO pasmo REQUIRED DOC "The assembler for the firmware")
find_path(OPENSE_FOLDER opense.rom PATHS /usr/share/spectrum-roms REQUIRED
    DOC "Where opense.rom and opense-stub.rom are (Debian: opense-basic)")
file(SHA256 ${OPENSE_FOLDER}/opense.rom opense_hash)
if(NOT opense_hash STREQUAL "7038f98c22105a03d8416f213fab0b53a248405bbb7e351366f0a7158cae4815")
    message(FATAL_ERROR "${OPENSE_FOLDER}/opense.rom is not OpenSE BASIC 3.2.1, which the "
        "firmware's corrections and every golden depend on")
endif()
set(spectrum_source ${PROJECT_SOURCE_DIR}/src/machine/spectrum/firmware.asm)
add_custom_command(OUTPUT spectrum.rom DEPENDS ${spectrum_source} VERBATIM
    COMMAND ${PASMO} -I ${OPENSE_FOLDER} ${spectrum_source} spectrum.rom)

set(zx81_folder ${PROJECT_SOURCE_DIR}/src/machine/zx81/firmware)
file(GLOB zx81_sources CONFIGURE_DEPENDS ${zx81_folder}/*.asm)
add_custom_command(OUTPUT zx81.rom DEPENDS ${zx81_sources} VERBATIM
    COMMAND ${PASMO} -I ${zx81_folder} ${zx81_folder}/firmware.asm zx81.rom)

target_compile_options(zxgold_core PRIVATE
    --embed-dir=${CMAKE_CURRENT_BINARY_DIR} --embed-dir=${OPENSE_FOLDER})
set_source_files_properties(src/machine/spectrum/rom.c PROPERTIES
    OBJECT_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/spectrum.rom)
set_source_files_properties(src/machine/zx81/family.c PROPERTIES
    OBJECT_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/zx81.rom)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(zxgold ${cli_sources})
target_compile_definitions(zxgold PRIVATE ZXGOLD_VERSION="${PROJECT_VERSION}")
target_link_libraries(zxgold PRIVATE zxgold_core)
zxgold_load_lazily(zxgold libedit LIBEDIT_SONAME)

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR) # not as a part of a game's own build
    include(ci/packaging/install.cmake)
endif()

if(ZXGOLD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
