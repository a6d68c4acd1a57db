# zxgold_add_scenarios(FOLDER [PREFIX text] [ZXGOLD program] [OPTIONS option...])
#
# Registers each scenario under FOLDER with CTest, as PREFIX followed by its path without the
# extension, with the label "zxgold". PREFIX is the folder's name and a slash by default. The program
# is ZXGOLD, else this build's `zxgold` target, else the one in PATH. OPTIONS go to `zxgold test`.
# Each test has its own output folder, in zxgold-out of the current build folder.
function(zxgold_add_scenarios folder)
    cmake_parse_arguments(PARSE_ARGV 1 given "" "PREFIX;ZXGOLD" "OPTIONS")
    if(given_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "zxgold_add_scenarios: unknown arguments: ${given_UNPARSED_ARGUMENTS}")
    endif()
    get_filename_component(folder "${folder}" ABSOLUTE)
    get_filename_component(parent "${folder}" DIRECTORY)
    get_filename_component(folder_name "${folder}" NAME)
    if(NOT DEFINED given_PREFIX)
        set(given_PREFIX "${folder_name}/")
    endif()
    if(NOT given_ZXGOLD AND TARGET zxgold)
        set(given_ZXGOLD zxgold)
    elseif(NOT given_ZXGOLD)
        find_program(ZXGOLD_PROGRAM zxgold REQUIRED)
        set(given_ZXGOLD "${ZXGOLD_PROGRAM}")
    endif()

    string(REGEX REPLACE "([[*?])" "[\\1]" literal_folder "${folder}")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS FOLLOW_SYMLINKS RELATIVE "${folder}"
        "${literal_folder}/*.[jJ][sS][oO][nN]")
    list(FILTER files EXCLUDE REGEX "(^|/)(_[^/]*$|\\.|zxgold-out/)")
    if(NOT files)
        message(FATAL_ERROR "zxgold_add_scenarios: no scenarios in ${folder}")
    endif()

    foreach(file IN LISTS files)
        string(REGEX REPLACE "\\.[^.]*$" "" name "${given_PREFIX}${file}")
        # Unless the project has policy CMP0110, CTest cannot read these in a name.
        string(REGEX REPLACE "[ \t\"#$()\\]" "_" name "${name}")
        add_test(NAME "${name}" WORKING_DIRECTORY "${parent}"
            COMMAND "${given_ZXGOLD}" test "./${folder_name}/${file}"
                --out "${CMAKE_CURRENT_BINARY_DIR}/zxgold-out/${name}" ${given_OPTIONS})
        set_tests_properties("${name}" PROPERTIES LABELS zxgold)
    endforeach()
endfunction()
