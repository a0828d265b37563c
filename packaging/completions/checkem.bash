# bash completion for checkem, which itself knows what may come next.

# Splits the line up to the cursor into `words`, without their quoting, and leaves any open quote in
# `quote`. COMP_WORDS would break "Acme:ada" in three, and eval would run what was typed.
_checkem_split() {
    local line=$1 word='' started='' character index
    words=() quote=''
    for ((index = 0; index < ${#line}; index++)); do
        character=${line:index:1}
        if [[ $character == "$quote" ]]; then
            quote=''
        elif [[ $character == \\ && (-z $quote || ($quote == \" && ${line:index+1:1} == [\\\"\$\`])) ]]; then
            word+=${line:index+1:1} started=yes index=$((index + 1))
        elif [[ -z $quote && $character == [\"\'] ]]; then
            quote=$character started=yes
        elif [[ -z $quote && $character == [[:space:]] ]]; then
            [[ -z $started ]] || words+=("$word")
            word='' started=''
        else
            word+=$character started=yes
        fi
    done
    words+=("$word")
}

# Adds a reply that stays text after the open `quote`, if there is one.
_checkem_reply() {
    local text=$1 character
    case $quote in
    \') text=${text//\'/\'\\\'\'} ;;
    \")
        for character in \\ \" \$ \`; do text=${text//"$character"/\\"$character"}; done
        text=${text//!/\"\\!\"}
        ;;
    *) [[ -z $text ]] || printf -v text %q "$text" ;;
    esac
    # Readline takes a quote at either end of a reply for the word's own.
    if [[ -n $quote && $text == "$quote"* ]]; then text=$quote$text; fi
    if [[ -n $quote && $text == *"$quote" ]]; then text=$text$quote; fi
    COMPREPLY+=("$text")
}

_checkem() {
    local words quote kept typed candidate
    # Readline replaces only $2, which starts after the last colon, equals sign or open quote.
    _checkem_split "${COMP_LINE:0:COMP_POINT-${#2}}"
    kept=${#words[-1]}
    _checkem_split "${COMP_LINE:0:COMP_POINT}"
    typed=${words[-1]}
    COMPREPLY=()
    while IFS=$'\t' read -r candidate _; do
        if [[ $candidate == :files ]]; then
            compopt -o default
        elif [[ ${candidate,,} == "${typed,,}"* ]]; then
            _checkem_reply "${candidate:kept}"
        fi
    done < <(checkem complete -- "${words[@]:1}" 2>/dev/null)
}

complete -F _checkem checkem
