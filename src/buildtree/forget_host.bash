# Usage: forget_host.bash ORIGINAL PLAIN UNREAD in-source|out-of-source OTHER COMMAND...
#
# Takes out of the current build folder what CMake has written for the host, as a project may
# write a file or a folder only where there is none. ORIGINAL is the folder of which it is a copy.
# PLAIN is one that was configured afresh with the user's options. UNREAD is the time of access of a
# file that CMake has not read in the copy. COMMAND configures OTHER as PLAIN was, but at another
# time and place.
set -eu
export LC_ALL=C
original=$1 plain=$2 unread=$3 layout=$4 other=$5
configure_other=("${@:6}")

# The first configure made one of these at its start and the other at its end. A time that the file
# system does not know is 0.
born() { stat -c %.10W "$original/$1" 2>/dev/null || echo 0; }
start=$(born CMakeFiles) end=$(born CMakeFiles/cmake.check_cache)

settings_in() {
    local text
    text=$(tr -d '\0' <"$1/$2")
    printf '%s\n' "${text//"$1"/}"
}

# Whether it is as a fresh configure writes it, but for the lines that differ each time, as a date does.
is_fresh() {
    cmp -s <(settings_in "$PWD" "$1") <(settings_in "$plain" "$1") && return
    [ -d "$other/CMakeFiles" ] || "${configure_other[@]}" </dev/null >/dev/null 2>&1
    [ -f "$other/$1" ] &&
        paste -d '\n' <(settings_in "$PWD" "$1") <(settings_in "$plain" "$1") <(settings_in "$other" "$1") |
        awk '{ own = $0; getline first; getline second; if (own != first && first == second) exit 1 }'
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
        [[ $start < $modified && $modified < $end ]] || is_fresh "$file"
    fi
}

rm -rf CMakeCache.txt CMakeFiles
find . '(' -path '*/_deps/*-src' -o -path '*/_deps/*-subbuild' -o -name vcpkg_installed ')' -prune -o ! -type d -printf '%As\0%T@\0%p\0' |
    while IFS= read -r -d '' accessed && IFS= read -r -d '' modified && IFS= read -r -d '' file; do
        if is_hosts "$accessed" "$modified" "$file"; then printf '%s\0' "$file"; fi
    done | xargs -0 rm -f
find . -mindepth 1 -type d -empty ! -path '*/.git/*' -delete
