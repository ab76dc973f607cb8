#!/usr/bin/env bash
# Runs the game on other systems, from Debian on x64. It is slow, and so no part of CI.
#
#   bash scripts/other_systems.sh wine|arm RECORDING LANG WORD [FLAG...]
#
# wine  The README's command with the Windows wheels, then a hosted game that hears RECORDING.
#       Needs wine, wine64, gcc-mingw-w64-x86-64-win32 and micromamba.
# arm   `igroskaz listen RECORDING` with the arm64 wheels. Needs qemu-user-static.
#
# Each passes if WORD is heard. The flags go to the game: emulation wants `--model tiny --cards Bird`.
# Run `python scripts/test.py --version` first: it makes the .venv.
# Downloads are kept in $WORK.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
system=$1 recording=$(realpath "$2") lang=$3 word=$4 flags=("${@:5}")
work=${WORK:-${TMPDIR:-/tmp}/igroskaz-other-systems}/$system
python=${PYTHON:-$root/.venv/bin/python}
models=$("$python" -c 'from huggingface_hub import constants; print(constants.HF_HUB_CACHE)')
mkdir -p "$work"

# The pins without their markers, and without the packages named.
pins() { sed 's/ ;.*//' "$root/requirements/play.txt" | grep -Ev "^(#|openai-whisper|httpx2-jsfetch|$1)"; }

# openai-whisper is published as source only, and is pure Python.
build_whisper() {
  compgen -G "$work/wheels/openai_whisper-*" >/dev/null ||
    "$python" -m pip wheel -q --no-deps -w "$work/wheels" "$(grep ^openai-whisper "$root/requirements/play.txt")"
}

prepare_wine() {
  [[ -d $work/python ]] || micromamba create -qy -p "$work/python" -c conda-forge --platform win-64 python=3.12 pip
  rm -f "$work/python/DLLs/_wmi.pyd" # Wine 8 hangs in it.
  if [[ ! -d $WINEPREFIX ]]; then
    WINEDLLOVERRIDES='mscoree=;mshtml=' winecfg -v win10
    local system32=$WINEPREFIX/drive_c/windows/system32
    cp "$work/python/ucrtbase.dll" "$system32"
    # Wheels built with Rust take random numbers from this library, which Wine 8 lacks.
    x86_64-w64-mingw32-gcc -shared -xc - -o "$system32/bcryptprimitives.dll" -ladvapi32 <<'C'
unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) {
  return SystemFunction036(bytes, count);
}
C
  fi
  "$python" -m pip download -q --no-deps --only-binary :all: --platform win_amd64 \
    --python-version 3.12 -d "$work/wheels" -r <(pins 'torch.*cpu')
  build_whisper
}

run_wine() {
  export WINEPREFIX=$work/prefix WINEDEBUG=-all
  prepare_wine
  export WINEDLLOVERRIDES='ucrtbase=n,b;winedbg.exe=d' KMP_AFFINITY=disabled
  export WINEPATH="Z:$work/python;Z:$work/python/Library/bin" HF_HUB_CACHE=Z:$models
  export PIP_NO_INDEX=1 PIP_FIND_LINKS=Z:$work/wheels PIP_CONFIG_FILE=nul
  # A path like that of a ZIP unpacked under OneDrive, which is too long for torch.
  local checkout="$WINEPREFIX/drive_c/users/$(id -un)/OneDrive/Рабочий стол/Загрузки/igroskaz-main (1)/igroskaz-main"
  rm -rf "$checkout" && mkdir -p "$checkout"
  git -C "$root" archive HEAD | tar -xC "$checkout"
  cd "$checkout"
  PYTHONPATH=$root "$python" -P -m scripts.hear_a_game "$lang" "$word" -- \
    wine "$work/python/python.exe" scripts/play.py --audio "Z:$recording" "${flags[@]}" &&
    local status=0 || local status=$?
  wineserver -k || true # Those of this prefix only.
  return "$status"
}

prepare_arm() {
  if [[ ! -d $work/debian ]]; then
    mkdir -p "$work"/apt/{lists,archives}/partial && touch "$work/apt/status"
    local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
      -o APT::Sandbox::User=root -o "Dir::State=$work/apt" -o "Dir::State::status=$work/apt/status"
      -o "Dir::Cache=$work/apt")
    "${apt[@]}" update
    "${apt[@]}" install --yes --download-only --no-install-recommends python3 libstdc++6 libgomp1
    for package in "$work"/apt/archives/*.deb; do dpkg-deb -x "$package" "$work/debian"; done
  fi
  # torch asks these files which processor it is on, and qemu would show it this machine's.
  mkdir -p "$work/debian/proc"
  for core in $(seq 0 $(($(nproc) - 1))); do
    local registers=$work/debian/sys/devices/system/cpu/cpu$core/regs/identification
    mkdir -p "$registers" && echo 0x00000000414fd0c1 >"$registers/midr_el1"
    printf '%s\t: %s\n' processor "$core" 'CPU implementer' 0x41 'CPU architecture' 8 'CPU part' 0xd0c
    echo
  done >"$work/debian/proc/cpuinfo"
  build_whisper
  local install=("$python" -m uv pip install -q --system-certs --target "$work/site"
    --python-platform aarch64-manylinux_2_28 --python-version 3.11)
  # PyPI's build of torch, since its CPU code is the same and every machine can reach PyPI.
  "${install[@]}" "$(pins colorama | grep -x 'torch==[0-9.]*')"
  "${install[@]}" --no-deps -r <(pins 'torch|colorama') "$work"/wheels/openai_whisper-*
}

run_arm() {
  prepare_arm
  PYTHONPATH=$root:$work/site IGROSKAZ_CACHE=$work/cache qemu-aarch64-static -cpu neoverse-n1 \
    -L "$work/debian" "$work/debian/usr/bin/python3" -m igroskaz \
    listen "$recording" --lang "$lang" "${flags[@]}" |
    tee /dev/stderr | grep -i "$word" >/dev/null
}

"run_$system"
echo "Passed on $system."
