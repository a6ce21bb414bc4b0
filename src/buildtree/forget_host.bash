# Usage: forget_host.bash CMAKE PLAIN UNREAD in-source|out-of-source
#
# Takes out of the current build folder what CMake and the build have written for the host, as a
# project may write a file only where there is none. PLAIN is a folder that was configured with the
# user's options, and UNREAD is the time of access of a file that nothing has read.
set -eu
cmake=$1 plain=$2 unread=$3 layout=$4

# Leaves out what differs each time: the folder's path, and comments, which may have the date.
settings_in() {
    local text
    text=$(grep -av '^[[:space:]]*#\( \|$\)' "$1" | tr -d '\0')
    printf '%s' "${text//"$2"/}"
}

# The user's own settings are in files that configuring reads, and does not write with that content.
# A package manager's files may be read only the first time.
is_hosts() {
    local accessed=$1 file=$2
    if [ -L "$file" ]; then
        [ -L "$plain/$file" ] || [[ $layout != in-source && $accessed == "$unread" ]]
    elif [ "$layout" = in-source ]; then
        [ "$accessed" = "$unread" ] && [ -e "$plain/$file" ]
    elif [ -e "$plain/$file" ]; then
        [ "$accessed" = "$unread" ] || [ "$(settings_in "$file" "$PWD")" = "$(settings_in "$plain/$file" "$plain")" ]
    else
        [[ $accessed == "$unread" && $file != *.cmake && $file != *.pc ]]
    fi
}

# This only shows what is read. The target's own configure reports any failure.
"$cmake" -DFETCHCONTENT_FULLY_DISCONNECTED=ON . >/dev/null 2>&1 || true
rm -rf CMakeCache.txt CMakeFiles
find . '(' -path '*/_deps/*-src' -o -path '*/_deps/*-subbuild' -o -name vcpkg_installed ')' -prune -o ! -type d -printf '%As\0%p\0' |
    while IFS= read -r -d '' accessed && IFS= read -r -d '' file; do
        if is_hosts "$accessed" "$file"; then printf '%s\0' "$file"; fi
    done | xargs -0 rm -f
