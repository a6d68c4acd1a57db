# `cmake --install`, and the Debian package that `cpack` makes of the same files.
include(GNUInstallDirs)

# The manual page and the completions are made from the program's own help.
set(manual ${CMAKE_CURRENT_BINARY_DIR}/zxgold.1)
set(completion ${CMAKE_CURRENT_BINARY_DIR}/zxgold.bash)
add_custom_command(OUTPUT ${manual} ${manual}.gz ${completion} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DZXGOLD=$<TARGET_FILE:zxgold> -DVERSION=${PROJECT_VERSION}
        -DDOCS=${CMAKE_INSTALL_DOCDIR} -DMANUAL=${manual} -DCOMPLETION=${completion}
        -P ${CMAKE_CURRENT_LIST_DIR}/from_help.cmake
    COMMAND gzip -9 --no-name --keep --force ${manual}
    DEPENDS zxgold ${CMAKE_CURRENT_LIST_DIR}/from_help.cmake ${CMAKE_CURRENT_LIST_DIR}/zxgold.1.in
        ${CMAKE_CURRENT_LIST_DIR}/zxgold.bash.in)
add_custom_target(manual ALL DEPENDS ${manual}.gz ${completion})

set(data ${CMAKE_INSTALL_DATADIR})
install(TARGETS zxgold)
install(FILES ${manual}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${completion} DESTINATION ${data}/bash-completion/completions RENAME zxgold)
install(FILES docs/scenario.schema.json DESTINATION ${data}/zxgold)
install(FILES ci/ZxgoldScenarios.cmake DESTINATION ${data}/cmake/Zxgold RENAME ZxgoldConfig.cmake)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/copyright LICENSE TYPE DOC)
install(FILES README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY ci TYPE DOC FILES_MATCHING PATTERN *.yml PATTERN *.cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "zxgold maintainers" CACHE STRING "The package's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION
    "zxgold runs games from JSON scenarios on a deterministic, cycle-exact machine,
compares their screens, sound and traces with stored goldens, and explains each
difference. It has OpenSE BASIC built in, and needs no Sinclair ROM.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
    GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Libraries that are loaded lazily are not found that way. libedit.so.2 is in the package libedit2.
string(REPLACE ".so." "" lazy_packages "${LIBEDIT_SONAME}, ${LIBSPECTRUM_SONAME}")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "${lazy_packages}, pasmo, zmakebas")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, spectrum-roms")
include(CPack)
