# The libraries, from their sources in SOURCES. Their own builds take minutes just to configure.
set(include ${CMAKE_BINARY_DIR}/include)

set(sdl_folders . atomic audio audio/dummy audio/disk audio/emscripten cpuinfo events file filesystem/emscripten haptic
    haptic/dummy hidapi joystick joystick/emscripten loadso/dlopen locale locale/emscripten misc misc/emscripten power
    power/emscripten render render/opengles2 render/software sensor sensor/dummy stdlib thread thread/generic timer
    timer/unix video video/dummy video/emscripten video/yuv2rgb)
list(TRANSFORM sdl_folders REPLACE "(.+)" "${SOURCES}/libsdl2/src/\\1/*.c")
file(GLOB sdl ${sdl_folders})

set(sodium_root ${SOURCES}/libsodium/src/libsodium)
file(GLOB_RECURSE sodium ${sodium_root}/*.c)


file(COPY ${SOURCES}/libsodium/builds/msvc/version.h DESTINATION ${include}/sodium)

set(json_inline inline)
foreach(feature long_long localeconv atomic_builtins sync_builtins)
    set(json_have_${feature} 1)
endforeach()
configure_file(${SOURCES}/jansson/src/jansson_config.h.in ${include}/jansson_config.h @ONLY)
file(CONFIGURE OUTPUT ${include}/jansson_private_config.h CONTENT "")
file(GLOB jansson ${SOURCES}/jansson/src/*.c)

file(GLOB qrencode ${SOURCES}/qrencode/*.c)
list(FILTER qrencode EXCLUDE REGEX "/qrenc\\.c$")

set(zlib adler32 crc32 deflate inffast inflate inftrees trees zutil)
list(TRANSFORM zlib REPLACE "(.+)" "${SOURCES}/zlib/\\1.c")

set(expat_root ${SOURCES}/expat/expat/lib)
set(expat ${expat_root}/xmlparse.c ${expat_root}/xmlrole.c ${expat_root}/xmltok.c)
# It limits how far entities expand only when it is built with XML_DTD.
file(CONFIGURE OUTPUT ${include}/expat_config.h CONTENT [[
#define BYTEORDER 1234
#define XML_DEV_URANDOM 1
#define XML_DTD 1
#define XML_GE 1
#define XML_CONTEXT_BYTES 1024
]])

# Only this folder of the system's headers is meant for WebAssembly too.
file(COPY /usr/include/cglm DESTINATION ${include})

add_library(libraries STATIC ${sdl} ${sodium} ${jansson} ${qrencode} ${zlib} ${expat} ${SOURCES}/utf8proc/utf8proc.c
            ${SOURCES}/sqlite3/sqlite3.c)
target_compile_options(libraries PRIVATE -Os -w)
target_include_directories(libraries SYSTEM PUBLIC ${include} ${SOURCES}/libsdl2/include ${sodium_root}/include
                           ${sodium_root}/include/sodium ${SOURCES}/jansson/src ${SOURCES}/utf8proc ${SOURCES}/sqlite3 ${SOURCES}/qrencode
                           ${SOURCES}/zlib ${expat_root})
set_source_files_properties(${sodium} PROPERTIES INCLUDE_DIRECTORIES ${include}/sodium
                            COMPILE_DEFINITIONS "CONFIGURED=1;NATIVE_LITTLE_ENDIAN")
set_source_files_properties(${jansson} PROPERTIES COMPILE_DEFINITIONS "HAVE_STDINT_H;HAVE_UNISTD_H")
set_source_files_properties(${qrencode} PROPERTIES COMPILE_DEFINITIONS
                            [[STATIC_IN_RELEASE=static;MAJOR_VERSION=4;MINOR_VERSION=0;MICRO_VERSION=0;VERSION="4"]])
# One page has its files to itself, so they need no locks.
set_source_files_properties(${SOURCES}/sqlite3/sqlite3.c PROPERTIES COMPILE_DEFINITIONS
    [[SQLITE_THREADSAFE=0;SQLITE_OMIT_LOAD_EXTENSION;SQLITE_OMIT_WAL;SQLITE_TEMP_STORE=3;SQLITE_DEFAULT_UNIX_VFS="unix-none"]])
