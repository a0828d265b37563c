#compdef checkem
# zsh completion for checkem, which itself knows what may come next.

local -a lines candidates
local line
lines=(${(f)"$(checkem complete -- "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)"})

if [[ $lines == :files ]]; then
    compset -P 1 '--*='
    _files
    return
fi

# _describe wants "word:summary", with a backslash before the word's own colons and backslashes.
for line in $lines; do
    line=${line//\\/\\\\}
    candidates+=("${${line%%$'\t'*}//:/\\:}${${line#*$'\t'}:+:${line#*$'\t'}}")
done
_describe checkem candidates -M 'm:{[:lower:][:upper:]}={[:upper:][:lower:]}'
