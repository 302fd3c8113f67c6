# shellcheck shell=bash
# Bash completion for mapconv. Formats and options come from the command itself.

_mapconv() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words=
    case $previous in
    -t | --to) words=$("$1" formats | awk '$3 == "write" || $4 == "write" { print $1 }') ;;
    -f | --from) words=$("$1" formats | awk '$3 ~ /^read/ { print $1 }') ;;
    *)
        if [[ $current == -* ]]; then
            words=$("$1" --help | grep -oE -- '--[a-z-]+' | sort -u)
        elif [[ $COMP_CWORD == 1 && $current ]]; then
            words='check diff info formats'
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
    if [[ $COMP_CWORD == 1 && ${#COMPREPLY[@]} -gt 0 ]]; then
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$current")
    fi
}

# Where it offers nothing, bash completes file names.
complete -o default -o filenames -F _mapconv mapconv
