version: "2"
linters:
  default: standard
  enable: [errorlint, unconvert, unparam]
