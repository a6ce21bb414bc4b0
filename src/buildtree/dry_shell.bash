# What `make -n` is to a Makefile, this is to the lines that it prints. The shell follows their loops
# and conditions and expands their words, but runs only the commands that change no file. Each other
# one is printed, after its folder, and counts as a success.
# The argument is a file of folders and lines, each ended by a zero byte.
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
    case $redirected:${words[0]##*/} in
    yes:cd) cd "${words[1]}" || exit ;;
    :sed | :sort) [[ " ${words[*]}" =~ \ -(-in-place|-output|[a-zA-Z]*[io]) ]] || return 0 ;;
    :cd | :test | :'[' | :true | :false | :: | :break | :continue | :shift | :set | :export | :unset | \
        :read | :echo | :printf | :pwd | :ls | :cat | :basename | :dirname | :expr | :grep | :tr | :cut | \
        :head | :tail | :awk | :gawk | :mawk)
        return 0
        ;;
    esac
    printf '%s\037' "$PWD" "${words[@]}" >&3
    printf '\036' >&3
    return 1
}

shopt -s extdebug
set -o noclobber
while IFS= read -r -d '' abicheck_folder && IFS= read -r -d '' abicheck_line; do
    (
        cd "$abicheck_folder" || exit
        trap abicheck_step DEBUG
        eval "$abicheck_line"
    ) 3>&1 </dev/null >/dev/null 2>&1
done <"$1"
