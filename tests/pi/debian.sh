# Sourced: where downloads are kept, and which Debian mirror this machine uses.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/dicetower-pi
keyring=/usr/share/keyrings/debian-archive-keyring.gpg

mirror() {
  apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' |
    awk '$1 == "bookworm" && !found { print $2; found = 1 }
      END { if (!found) { print "This needs Debian 12 (bookworm)." > "/dev/stderr"; exit 1 } }'
}

# is_built FOLDER FILE...: whether the folder was made by today's copy of these files.
is_built() {
  [ "$(cat "$1/recipe" 2>/dev/null)" = "$(cat "${@:2}" | sha256sum)" ]
}

mark_built() {
  cat "${@:2}" | sha256sum >"$1/recipe"
}

# apt_for RELEASE ARCHITECTURE NAME: sets `apt` to the options of an apt root in the cache, where
# nothing is installed, and `archives` to the folder that it downloads to.
apt_for() {
  local root=$cache/apt/$1-$2-$3
  archives=$root/archives
  mkdir -p "$root"/{lists,archives}/partial
  touch "$root/status"
  echo "deb [signed-by=$keyring] $(mirror) $1 main" >"$root/sources.list"
  apt=(-qq -o APT::Architecture="$2" -o APT::Architectures="$2" -o Dir::Cache="$root"
    -o Dir::Etc::SourceList="$root/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$root/lists" -o Dir::State::Status="$root/status"
    -o APT::Install-Recommends=0 -o Acquire::Languages=none -o Acquire::Retries=3
    -o Debug::NoLocking=1 -o APT::Sandbox::User="$(id -un)")
  apt-get "${apt[@]}" update
}

# needed_by [APT_OPTION...] PACKAGE...: prints the packages that installing these would add.
needed_by() {
  apt-get "${apt[@]}" --simulate install "$@" | awk '$1 == "Inst" { print $2 }'
}

# download PACKAGE...: prints their files. Several come at a time, as a mirror is slow to begin each.
download() {
  local files
  files=$(cd "$archives/partial" && apt-get "${apt[@]}" download --print-uris "$@" | cut -d' ' -f2)
  (cd "$archives" && for file in $files; do [ -e "$file" ] || echo "${file%%_*}"; done |
    xargs -r -P4 -n12 apt-get "${apt[@]}" download >&2) || return
  for file in $files; do echo "$archives/$file"; done
}
