# Usage: forget_host.bash ORIGINAL PLAIN UNREAD in-source|out-of-source
#
# Takes out of the current build folder what CMake has written for the host, as a project may
# write a file or a folder only where there is none. ORIGINAL is the folder of which it is a copy.
# PLAIN is one that was configured afresh with the user's options. UNREAD is the time of access of a
# file that CMake has not read in the copy.
set -eu
export LC_ALL=C
original=$1 plain=$2 unread=$3 layout=$4

# The first configure made one of these at its start and the other at its end. A time that the file
# system does not know is 0.
born() { stat -c %.10W "$original/$1" 2>/dev/null || echo 0; }
start=$(born CMakeFiles) end=$(born CMakeFiles/cmake.check_cache)

# Leaves out what differs each time: the folder's path, and comments, which may have the date.
settings_in() {
    local text
    text=$(grep -avP '^\s*#(?!\s*(define|undef|include|if|el|endif|pragma))' "$1" | tr -d '\0')
    printf '%s' "${text//"$2"/}"
}

# A fresh configure writes the host's files too. Such a file holds the user's own settings if CMake
# reads it, and it has been given another content since the first configure.
is_hosts() {
    local accessed=$1 modified=$2 file=$3
    if [ -L "$file" ]; then
        [ -L "$plain/$file" ]
    elif [ ! -e "$plain/$file" ]; then
        false
    elif [[ $accessed == "$unread" || $layout == in-source ]]; then
        [ "$accessed" = "$unread" ]
    else
        [[ $start < $modified && $modified < $end ]] ||
            [ "$(settings_in "$file" "$PWD")" = "$(settings_in "$plain/$file" "$plain")" ]
    fi
}

rm -rf CMakeCache.txt CMakeFiles
find . '(' -path '*/_deps/*-src' -o -path '*/_deps/*-subbuild' -o -name vcpkg_installed ')' -prune -o ! -type d -printf '%As\0%T@\0%p\0' |
    while IFS= read -r -d '' accessed && IFS= read -r -d '' modified && IFS= read -r -d '' file; do
        if is_hosts "$accessed" "$modified" "$file"; then printf '%s\0' "$file"; fi
    done | xargs -0 rm -f
find . -mindepth 1 -type d -empty ! -path '*/.git/*' -delete
