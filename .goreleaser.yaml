version: 2
project_name: vie
dist: .dist

before:
  hooks:
    - go run ./docs/tools/manual .manual
    - go run ./docs/tools/notices .manual

snapshot:
  version_template: '{{ envOrDefault "VERSION" "0.2.0" }}'

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    ldflags: ["-s -w -X vie/editor/cli.version={{ .Version }}"]
    flags: [-trimpath]

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files:
      - README.md
      - docs/*.*
      - {src: .manual/NOTICES.txt, dst: NOTICES.txt}
      - {src: .manual/man/*, dst: man}
      - {src: .manual/completions/*, dst: completions}

nfpms:
  - formats: [deb]
    maintainer: The vie maintainers
    section: games
    description: |-
      Game of Life editor for the terminal
      Edits, runs and identifies cellular automata, locally or over SSH.
    suggests: [golly]
    contents:
      - {src: .manual/man/*, dst: /usr/share/man/man1/}
      - {src: .manual/completions/vie.bash, dst: /usr/share/bash-completion/completions/vie}
      - {src: .manual/completions/_vie, dst: /usr/share/zsh/vendor-completions/_vie}
      - {src: .manual/completions/vie.fish, dst: /usr/share/fish/vendor_completions.d/vie.fish}
      - {src: .manual/copyright, dst: /usr/share/doc/vie/copyright}
      - {src: README.md, dst: /usr/share/doc/vie/README.md}
      - {src: docs/*.*, dst: /usr/share/doc/vie/docs/}

release:
  disable: true
