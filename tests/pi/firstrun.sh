#!/bin/bash
# Stands in for Imager's customisation of Bookworm. Like Imager's script, it ends by deleting itself
# and all of cmdline.txt from the first systemd.run on.
echo party-pi >/etc/hostname
rm /boot/firstrun.sh
sed -i 's/ systemd\.run.*//' /boot/cmdline.txt
