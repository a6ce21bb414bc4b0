#compdef abicheck
# Completion for zsh. Commands, options and rules come from the program itself.

local program=${(Q)words[1]} line
local -a entries match mbegin mend
setopt local_options extended_glob

if ((CURRENT == 2)); then
    entries=(${(f)"$($program --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) */\1:/p')"})
    _describe command entries
    return
fi
shift words
((CURRENT--))

local -A values=(
    target '(@TARGETS@)'
    format '(text json markdown html sarif junit github gitlab)'
    color '(auto always never)'
    expect '(yes no)'
)
local value
for line in ${(f)"$($program $words[1] --help 2>/dev/null)"}; do
    [[ $line == (#b)'  '(-?', '|)--([a-z-]##)(=[^ ]##|)' '##(*) ]] || continue
    value=${match[3]:+:${match[2]}:${values[$match[2]]:-_files}}
    entries+=("*--$match[2]${match[3]:+=}[$match[4]]$value")
    [[ -z $match[1] ]] || entries+=("*${match[1]%, }${match[3]:++}[$match[4]]$value")
done
if [[ $words[1] == explain ]]; then
    entries+=("1:rule:($($program explain | awk '{ printf "%s ", $1 }'))")
else
    entries+=('*:input:_files')
fi
_arguments -S $entries
