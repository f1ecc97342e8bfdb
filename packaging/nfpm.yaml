# The Debian package. packaging/dist sets the variables and stages the files.
name: rtk
version: ${VERSION}
arch: ${GOARCH}
section: devel
priority: optional
maintainer: The rtk authors
homepage: https://github.com/rtk/rtk
license: MIT
description: |
  shows coding agents the same command output in fewer tokens
  rtk removes only what it recognises as noise, announces every cut, and can
  prove that it is firing.
contents:
  - { src: dist/stage/bin/rtk, dst: /usr/bin/rtk }
  - { src: dist/rtk.1.gz, dst: /usr/share/man/man1/rtk.1.gz }
  - { src: dist/stage/share/bash-completion/completions/rtk, dst: /usr/share/bash-completion/completions/rtk }
  - { src: dist/stage/share/zsh/site-functions/_rtk, dst: /usr/share/zsh/vendor-completions/_rtk }
  - { src: dist/stage/share/fish/vendor_completions.d/rtk.fish, dst: /usr/share/fish/vendor_completions.d/rtk.fish }
  - { src: dist/stage/THIRD-PARTY-LICENSES, dst: /usr/share/doc/rtk/THIRD-PARTY-LICENSES }
  - { src: LICENSE, dst: /usr/share/doc/rtk/copyright, file_info: { mode: 0644 } }
