version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, durationcheck, errorlint, gocheckcompilerdirectives, nilerr, unconvert, usestdlibvars, wastedassign]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
