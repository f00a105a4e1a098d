#!/usr/bin/env bash
# Checks the release archives for Windows under Wine, and for ARM Linux under qemu, against that of this machine.
# It needs x86-64 Linux, Python, and what .ci/install-cross installs. Any arguments choose checks by their names.
set -euo pipefail
cd "$(dirname "$0")/.."

windows=x86_64-pc-windows-gnu
arm=aarch64-unknown-linux-gnu
archives=$(scripts/release.sh "$(rustc --print host-tuple)" $windows $arm)

work=$(mktemp -d)
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=" LC_ALL=C.UTF-8
export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
trap 'wineserver --kill || true; wineserver --wait; rm -rf "$work"' EXIT
mkdir "$WINEPREFIX"
# Wine's services would otherwise start with each command, and hold its pipes open.
wineserver --persistent
wine wineboot --init >/dev/null 2>&1

# Rust takes its random numbers from a library that Wine 8.0 lacks. An older function does the same.
library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[ -e "$library" ] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
C

# The tests of the code that differs: locks, writes and names on Windows, and the vector code on ARM.
# With other linkers than those of release.sh, cargo would compile everything again.
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_{RUNNER=wine,LINKER=x86_64-w64-mingw32-gcc}
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_{RUNNER=qemu-aarch64,LINKER=aarch64-linux-gnu-gcc}
cargo test --quiet --release --locked --target $windows --workspace --test file_systems
cargo test --quiet --release --locked --target $arm -p makool-engine --lib

while read -r archive; do
    (cd dist && sha256sum --check --quiet "$archive.sha256")
    if [[ $archive == *.zip ]]; then unzip -q "$archive" -d "$work"; else tar -xf "$archive" -C "$work"; fi
done <<<"$archives"
"${PYTHON:-python3}" scripts/emulated_checks.py "$work" "$@"
