# Finds Java and starts the program, for the launcher of an archive and that of a checkout.
# shellcheck shell=sh

# In the C locale, Java cannot open a file whose name is not ASCII. It also gets that locale if any variable names one
# that is not installed, of which the command locale complains in words.
case $(locale charmap 2>&1) in '' | *' '* | ANSI_X3.4-1968 | *ASCII) export LC_ALL=C.UTF-8 ;; esac

fail() {
    echo "meanfield: $*" >&2
    exit 1
}

# Sets java and java_version. The argument says what to install if there is none: a JDK or a JRE.
find_java() {
    java=${JAVA_HOME:+$JAVA_HOME/bin/}java
    remedy="install a $1, 17 or newer, and put it on the PATH or set JAVA_HOME to it"
    java_version=$("$java" -fullversion 2>&1) || fail "cannot run $java; $remedy"
    major=${java_version#*full version \"}
    major=${major%%[!0-9]*}
    [ "${major:-0}" -ge 17 ] || fail "$java is too old ($java_version); $remedy"
}

# Prints the value of --add-modules that brings in the Vector API. Naming the module would stop a Java that lacks it.
vector_module() {
    program=$(readlink -f -- "$(command -v "$java")")
    if grep -qs 'jdk\.incubator\.vector' "${program%/*/*}/release"; then
        echo jdk.incubator.vector
    else
        echo ALL-SYSTEM
    fi
}

# Replaces this shell by the JVM. Takes a folder with lib/ and launcher/ in it, and then the program's arguments.
start() {
    home=$1
    shift
    subcommand=${1:-}

    set -f
    # shellcheck disable=SC2086
    set -- ${JAVA_OPTS:-} -cp "$home/lib/*" meanfield.cli.Main "$@"
    # The JVM always warns of that module, so only the commands that compute get it.
    case $subcommand in run | distance) set -- "--add-modules=$(vector_module)" "$@" ;; esac
    if [ -f "$home/lib/classes.jsa" ]; then
        set -- "-XX:SharedArchiveFile=$home/lib/classes.jsa" "$@"
    fi
    if [ -t 2 ] && [ "${TERM:-}" != dumb ]; then
        set -- -Dmeanfield.terminal=true "$@"
    fi
    case "${JAVA_OPTS:-} ${JDK_JAVA_OPTIONS:-} ${JAVA_TOOL_OPTIONS:-} ${_JAVA_OPTIONS:-}" in
        *-XX:+Use*GC*) ;;
        *) set -- "@$home/launcher/collector.options" "$@" ;;
    esac
    exec "$java" "@$home/launcher/jvm.options" "$@"
}
