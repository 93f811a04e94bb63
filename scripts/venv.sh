# Sourced by the other scripts, from the root of the checkout.

# install REQUIREMENTS: make .venv hold bmcp and these pins, unless it does already.
install() {
    if [ ! -x .venv/bin/pip ]; then
        python=
        for candidate in python3 python3.14 python3.13 python3.12 python3.11 python; do
            if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
                python=$candidate
                break
            fi
        done
        [ -n "$python" ] || fail "bmcp needs Python 3.11 or newer, and none is on your PATH."
        "$python" -m venv .venv >&2 || fail "Python cannot make a virtual environment. On Debian or Ubuntu: apt install python3-venv"
    fi
    wanted=$({ pwd; cat pyproject.toml "$1"; } | cksum)
    if [ "$(cat ".venv/$1.installed" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing $1 into .venv ..." >&2
        pip_install -r "$1" -e .
        echo "$wanted" >".venv/$1.installed"
    fi
}

pip_install() {
    .venv/bin/python -m pip install --quiet --disable-pip-version-check "$@" >.venv/pip.log 2>&1 ||
        { cat .venv/pip.log >&2; fail "pip failed; its reasons are above."; }
}

fail() {
    echo "$1" >&2
    exit 1
}
