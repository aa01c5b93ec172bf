# shellcheck shell=bash
# Completes cordon's jobs and flags from its own help.
_cordon() {
    local word=${COMP_WORDS[COMP_CWORD]} job=${COMP_WORDS[1]} choices
    if [[ $word == -* ]]; then
        [[ $job == -* ]] && job=gtp
        choices=$("$1" "$job" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\).*/\1/p')
    elif ((COMP_CWORD == 1)); then
        choices=$("$1" --help 2>/dev/null | sed -n 's/^  \([a-z]*\) .*/\1/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _cordon cordon
