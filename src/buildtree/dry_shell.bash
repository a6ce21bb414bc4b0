# What `make -n` is to a Makefile, this is to the lines that it prints. The shell follows their loops
# and conditions and expands their words, but runs only the commands that change no file. Each other
# one is printed, after its folder and its line, and counts as a success.
# The arguments are a file of folders and lines, each ended by a zero byte, and the twin's prefix. For an
# install they go on with its DESTDIR, and a folder for the files that it would write.
# shellcheck shell=bash

abicheck_expand() {
    # A redirection is a syntax error here, so it is never obeyed. Bash puts those last.
    local text=$1
    until eval "abicheck_words() { for word in $text; do words+=(\"\$word\"); done; }"; do
        [[ $text == *' '* ]] || return
        text=${text% *} redirected=yes
    done
    abicheck_words
}

abicheck_assigns() {
    local IFS='' - word words=() redirected
    set -f
    abicheck_expand "$1"
    for word in "${words[@]}"; do
        [[ $word =~ ^[A-Za-z_][A-Za-z0-9_]*= ]] || return
    done
    declare -g "${words[@]}"
}

abicheck_record() {
    printf '%s\037' "$PWD" "$abicheck_line" "$@" >&3
    printf '\036' >&3
}

abicheck_only_reads() {
    case ${1##*/} in
    sed | sort) [[ ! " $*" =~ \ -(-in-place|-output|[a-zA-Z]*[io]) ]] ;;
    find) [[ ! " $*" =~ \ -(exec|ok|delete|fprint|fls) ]] ;;
    cd | test | '[' | true | false | : | break | continue | shift | set | export | unset | read | echo | \
        printf | pwd | ls | cat | basename | dirname | expr | grep | tr | cut | head | tail | *awk) ;;
    *) false ;;
    esac
}

# A filter whose output would be an installed header or .pc file writes it for us, and a copy is noted.
abicheck_write() {
    [[ $1 =~ ^(.*)\ (\>\>?)\ ([^\<\>]*)$ ]] || return
    local filter=${BASH_REMATCH[1]} mode=${BASH_REMATCH[2]} words=()
    abicheck_expand "${BASH_REMATCH[3]}"
    [[ ! $filter =~ \ [0-9\&]?\> && ${words[0]} == /* && ${words[0]} != "$abicheck_twin"/* &&
        ${words[0]} =~ (/include/|\.pc$) ]] || return
    local file=$abicheck_written${words[0]#"$abicheck_stage"}
    mkdir -p "${file%/*}"
    [[ $mode == '>>' ]] || : >|"$file"
    eval "$filter" >>"$file"
    abicheck_record install "$file" "${words[0]}"
}

# Bash skips the command unless this succeeds.
abicheck_step() {
    ((++abicheck_steps < 100000)) || exit
    local word words=() redirected=
    # shellcheck disable=SC2016 # the text of the command below
    case $BASH_COMMAND in
    'for '* | 'case '* | '[[ '* | '(('* | 'eval "$abicheck_line"') return 0 ;;
    esac
    [[ $BASH_COMMAND =~ ^[A-Za-z_][A-Za-z0-9_]*= ]] && abicheck_assigns "$BASH_COMMAND" && return 1
    abicheck_expand "$BASH_COMMAND"
    # An earlier line would have made the folder that is tested.
    [[ "${words[*]}" =~ ^(test|\[)\ -[dw]\ (/.*) && ${BASH_REMATCH[2]} != "$abicheck_twin"/* &&
        $abicheck_stage ]] && return 1
    if abicheck_only_reads "${words[@]}"; then
        [[ $redirected ]] || return 0
        [[ ${words[0]} != cd ]] || cd "${words[1]}" || exit
        [[ $abicheck_stage ]] && abicheck_write "$BASH_COMMAND" && return 1
    fi
    abicheck_record "${words[@]}"
    return 1
}

abicheck_twin=$2 abicheck_stage=$3 abicheck_written=$4
shopt -s extdebug
set -o noclobber
while IFS= read -r -d '' abicheck_folder && IFS= read -r -d '' abicheck_line; do
    (
        cd "$abicheck_folder" || exit
        trap abicheck_step DEBUG
        eval "$abicheck_line"
    ) 3>&1 </dev/null >/dev/null 2>&1
done <"$1"
