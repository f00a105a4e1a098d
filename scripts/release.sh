#!/usr/bin/env bash
# Makes dist/makool-VERSION-TARGET.tar.gz, or .zip for Windows, with its checksum, and prints its path.
# The arguments are the targets. Without any, they are this machine's own and each other that it has the tools for.
# An archive has the binary, its shell completions, and the committed docs, data, examples, models and scripts.
set -euo pipefail
cd "$(dirname "$0")/.."

host=$(rustc --print host-tuple)
builds=${CARGO_TARGET_DIR:-target}

# How the names of a target's C compiler and `strip` start on this machine. Fails if it can have none.
tool_prefix() {
    case $host:$1 in
    "$host:$host" | *-darwin:*-darwin) ;;
    *:aarch64-unknown-linux-gnu) echo aarch64-linux-gnu- ;;
    *:x86_64-pc-windows-gnu) echo x86_64-w64-mingw32- ;;
    *) return 1 ;;
    esac
}

can_build() {
    [ "$1" = "$host" ] && return
    local prefix
    prefix=$(tool_prefix "$1") && command -v "${prefix}gcc" >/dev/null && [ -d "$(rustc --print target-libdir --target "$1")" ]
}

if [ $# = 0 ]; then
    set -- "$host"
    for target in x86_64-pc-windows-gnu aarch64-unknown-linux-gnu aarch64-apple-darwin x86_64-apple-darwin; do
        [ "$target" != "$host" ] || continue
        if can_build "$target"; then set -- "$@" "$target"; else echo "note: no tools here for $target" >&2; fi
    done
fi
for target; do
    can_build "$target" || { echo "error: $target needs its Rust target and its C compiler" >&2 && exit 1; }
done

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
mkdir -p dist

build=(cargo build --release --locked --workspace --bin makool)
"${build[@]}"
version=$("$builds/release/makool" --version | cut -d' ' -f2)
completions=()
for shell in bash:makool.bash zsh:_makool fish:makool.fish powershell:makool.ps1; do
    "$builds/release/makool" completions "${shell%:*}" >"$work/${shell#*:}"
    completions+=(--add-file "$work/${shell#*:}")
done

for target; do
    prefix=$(tool_prefix "$target")
    case $target in
    *-windows-*) binary=makool.exe ending=zip ;;
    *) binary=makool ending=tar.gz ;;
    esac
    if [ "$target" = "$host" ]; then
        cp "$builds/release/$binary" "$work"
    else
        linker=CARGO_TARGET_$(tr a-z- A-Z_ <<<"$target")_LINKER
        env "$linker=${prefix}gcc" "${build[@]}" --target "$target"
        cp "$builds/$target/release/$binary" "$work"
    fi
    # Microsoft's linker keeps the symbols in a file of their own.
    [[ $target == *-msvc ]] || "${prefix}strip" "$work/$binary"

    name=makool-$version-$target
    git archive --output "dist/$name.$ending" \
        --prefix "$name/completions/" "${completions[@]}" --prefix "$name/" --add-file "$work/$binary" \
        HEAD README.md CHANGELOG.md LICENSE-APACHE LICENSE-MIT data docs examples models reports scripts
    (cd dist && openssl dgst -sha256 -r "$name.$ending" >"$name.$ending.sha256")
    echo "$PWD/dist/$name.$ending"
done
