# fish completion for checkem, which itself knows what may come next.

function __checkem_complete
    set -l words (commandline --current-process --cut-at-cursor --tokenize)
    set -l typed (commandline --current-token --cut-at-cursor)
    set -l lines (checkem complete -- $words[2..] "$typed" 2>/dev/null)
    if test "$lines" = :files
        # fish completes files for any command that it does not know.
        complete --do-complete "__checkem_files $typed"
    else
        string join -- \n $lines
    end
end

complete --command checkem --no-files --arguments '(__checkem_complete)'
