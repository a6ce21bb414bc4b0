# Completion for bash. Commands, options and rules come from the program itself.
# shellcheck shell=bash

_abicheck() {
    local program=$1 current=$2 previous=$3 command=${COMP_WORDS[1]} words='' word
    # bash splits --option=value into three words.
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    elif [[ ${COMP_WORDS[COMP_CWORD]} == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 1]}
    fi
    COMPREPLY=()
    for word in "${COMP_WORDS[@]:0:COMP_CWORD}"; do
        [[ $word != -- ]] || return 0
    done

    if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
        words="$("$program" --help | awk '/^Commands:/, /^$/ { if (/^  /) print $1 }') --help --version"
    elif [[ $current == -* ]]; then
        words=$("$program" "$command" --help 2>/dev/null | sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p')
    else
        case $previous in
        -t | --target) words='@TARGETS@' ;;
        --format) words='text json markdown html sarif junit github gitlab' ;;
        --color) words='auto always never' ;;
        --expect) words='yes no' ;;
        explain) words=$("$program" explain | awk '{ print $1 }') ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _abicheck abicheck
