# Sourced by run and test. `prepare FILE` makes .venv match a pinned requirements file, when it doesn't already.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv

find_python() {
    local name
    for name in python3 python3.13 python3.12 python3.11 python3.14; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$name" -c 'import sys; print(sys.executable)'
            return
        fi
    done
    echo "Third Brain needs Python 3.11 or newer, and found none. Install one and try again." >&2
    return 1
}

prepare() {
    local requirements=$root/$1 stamp=$venv/.$1.installed wanted python
    wanted=$({ echo "$root"; cat "$root"/requirements*.txt "$root/pyproject.toml"; } | cksum)
    [ -x "$venv/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return

    echo "Installing Third Brain into $venv. This happens once, and takes a few minutes." >&2
    if command -v uv >/dev/null && uv --version >/dev/null 2>&1; then
        [ -x "$venv/bin/python" ] || uv venv --quiet --clear --python '>=3.11' "$venv"
        uv pip install --python "$venv/bin/python" --compile-bytecode -r "$requirements" -e "$root" >&2
    else
        if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
            python=$(find_python)
            "$python" -m venv "$venv" >&2
        fi
        "$venv/bin/python" -m pip install --quiet --no-deps -r "$requirements" -e "$root" >&2
    fi
    "$venv/bin/python" -m compileall -q "$root/src" >&2
    echo "$wanted" >"$stamp"
}
