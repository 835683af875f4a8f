# Writes the man page NAME to OUTPUT: the prose in SOURCE, and then either what PROGRAM --help prints
# or the file EXAMPLE, so that neither is kept twice.
file(READ ${SOURCE} prose)
if(PROGRAM)
    execute_process(COMMAND ${PROGRAM} --help OUTPUT_VARIABLE verbatim COMMAND_ERROR_IS_FATAL ANY)
    set(heading USAGE)
    set(ending ".SH EXIT STATUS\n0 on success, 1 on failure and 2 on wrong usage.\n")
else()
    file(READ ${EXAMPLE} verbatim)
    set(heading KEYS)
endif()
string(REPLACE "\\" "\\e" verbatim "${verbatim}")
string(REPLACE "-" "\\-" verbatim "${verbatim}")
string(REGEX REPLACE "\n([.'])" "\n\\\\&\\1" verbatim "${verbatim}")
string(TOUPPER ${NAME} title)
file(WRITE ${OUTPUT} ".TH ${title} ${SECTION} \"\" \"Snakefold ${VERSION}\"\n${prose}"
     ".SH ${heading}\n.nf\n${verbatim}.fi\n${ending}"
     ".SH SEE ALSO\nThe manual, in share/doc/snakefold under the prefix that holds the program.\n")
