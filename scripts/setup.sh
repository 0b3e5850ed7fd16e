# shellcheck shell=bash disable=SC2034
# Shared by the other scripts, which source it: installs what is missing, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(
    cmake g++ ninja-build pkg-config libassimp-dev libcli11-dev libcpp-httplib-dev libdraco-dev libfmt-dev
    libgeographiclib-dev libglm-dev libmeshoptimizer-dev libmuparser-dev libpng-dev libpolyclipping-dev libpugixml-dev
    libspdlog-dev libstb-dev libtbb-dev libtiff-dev libtinygltf-dev nlohmann-json3-dev rapidjson-dev zlib1g-dev
)
command -v npm >/dev/null || build_packages+=(nodejs npm)

test_packages=(bsdutils dpkg-dev file libgmock-dev libgtest-dev librapidcheck-dev make)
command -v chromium >/dev/null || test_packages+=(chromium)
bench_packages=(libboost-dev libbullet-dev)

# Without apt it only lists the packages, and the build says which of them it cannot find.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here. Install your system's equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# The programs that read our models back, and the driver of the browser.
install_test_modules() {
    local module modules=(gltf-validator@2.0.0-dev.3.10 ajv@8.17.1 three@0.160.1 playwright-core@1.56.1)
    for module in "${modules[@]}"; do
        [[ -d $root/.cache/node_modules/${module%@*} ]] ||
            npm install --silent --no-save --no-package-lock --prefix "$root/.cache" "${modules[@]}"
    done
}

# build FOLDER [CMAKE OPTION...]
build() {
    local folder=$1 generator=()
    shift
    if [[ ! -f $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then
        generator=(-G Ninja)
    fi
    cmake -S "$root" -B "$folder" "${generator[@]}" "$@"
    cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)"
}
