# Writes the files in DIRECTORY to OUTPUT as the C table SHADER_SOURCES.
file(GLOB names RELATIVE ${DIRECTORY} ${DIRECTORY}/*)
set(source "#include \"render/shader.h\"\nconst ShaderSource SHADER_SOURCES[] = {\n")
foreach(name ${names})
    file(READ ${DIRECTORY}/${name} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND source "{\"${name}\", (const unsigned char[]){${bytes}0}},\n")
endforeach()
file(WRITE ${OUTPUT} "${source}{0, 0}};\n")
