# Sourced: where downloads are kept, and which Debian mirror this machine uses.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/dicetower-pi
keyring=/usr/share/keyrings/debian-archive-keyring.gpg

mirror() {
  apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' |
    awk '$1 == "bookworm" && !found { print $2; found = 1 }
      END { if (!found) { print "This needs Debian 12 (bookworm)." > "/dev/stderr"; exit 1 } }'
}
